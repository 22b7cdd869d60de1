vec4 shade() {
  vec4 texel = quadTexel();
  vec4 tint = quadTint();
  vec3 rgb = min(texel.rgb * tint.rgb + quadTintAdd() * texel.a, texel.a);
  return vec4(rgb, texel.a) * tint.a;
}
