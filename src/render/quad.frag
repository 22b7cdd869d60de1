// What a quad program's `shade` function can call. Colours that it returns are premultiplied.

in vec2 vUv;
flat in vec4 vFrame;
flat in uvec2 vPaint;
out vec4 color;

vec4 sampleSlot(uint slot, vec2 uv);
vec4 shade();

vec4 unpackColor(uint argb) {
  return vec4(ivec4(argb >> 16, argb >> 8, argb, argb >> 24) & 0xff) * (1.0 / 255.0);
}

// The texel under this fragment, premultiplied.
vec4 quadTexel() {
  return sampleSlot((vPaint.y >> 24) & ~SLOT_ADDS, clamp(vUv, vFrame.xy, vFrame.zw));
}

// The inherited tint and alpha, not premultiplied.
vec4 quadTint() {
  return unpackColor(vPaint.x);
}

vec3 quadTintAdd() {
  return unpackColor(vPaint.y).rgb;
}

void main() {
  color = shade();
  if (((vPaint.y >> 24) & SLOT_ADDS) != 0u) color.a = 0.0;
}
