// Bends a drawing as if it lay under water. Save this file while the example runs, and it changes.
uniform float depth;  // In canvas pixels. The drawing is given this much reach.

vec4 effect(vec2 uv) {
  vec2 point = picturePoint(uv);
  vec2 shift = depth * vec2(sin(point.y / 9.0 + 4.0 * time), 0.4 * cos(point.x / 13.0 + 3.0 * time));
  return texture(picture, uv + shift * pictureScale / pictureSize);
}
