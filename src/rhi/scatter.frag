flat in uvec4 vValue;
out uvec4 texel;

void main() {
  texel = vValue;
}
