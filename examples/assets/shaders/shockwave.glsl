// A ring that bends the whole frame as it spreads.
uniform vec2 center;
uniform float age;  // From 0 to 1.

vec4 effect(vec2 uv) {
  vec2 away = picturePoint(uv) - center;
  float ring = (length(away) - 700.0 * age) / 36.0;
  vec2 bend = away / (length(away) + 1.0) * ring * exp(-ring * ring) * 46.0 * (1.0 - age) * pictureScale / pictureSize;
  return vec4(texture(picture, uv - 1.25 * bend).r, texture(picture, uv - bend).g, texture(picture, uv - 0.75 * bend).b, 1);
}
