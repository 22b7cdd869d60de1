// The unit square under the matrix in the constants.

uniform vec4 uConstants1[2];

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(uConstants1[0].xy * corner.x + uConstants1[0].zw * corner.y + uConstants1[1].xy, 0.0, 1.0);
}
