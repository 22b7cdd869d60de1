// Takes the place of a quad's own program when it is drawn as part of a mask. Only the stencil is written.

// x is the alpha that a texel must exceed to be part of the shape.
uniform vec4 uConstants2[1];

vec4 shade() {
  if (quadTexel().a <= uConstants2[0].x) discard;
  return vec4(0.0);
}
