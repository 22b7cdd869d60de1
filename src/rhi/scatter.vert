// Puts one point on the texel that each entry names.

layout(location = 0) in uint aIndex;
layout(location = 1) in uvec4 aValue;
uniform vec2 uSize;
flat out uvec4 vValue;

void main() {
  uint width = uint(uSize.x);
  vec2 centre = vec2(aIndex % width, aIndex / width) + 0.5;
  gl_Position = vec4(centre / uSize * 2.0 - 1.0, 0.0, 1.0);
  gl_PointSize = 1.0;
  vValue = aValue;
}
