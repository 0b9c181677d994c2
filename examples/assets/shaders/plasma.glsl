// Paints whatever shape is drawn, and keeps only its outline.
vec4 effect(vec2 uv) {
  vec2 p = picturePoint(uv) / 26.0;
  float wave = sin(p.x + time) + sin(p.y * 1.3 - 0.7 * time) + sin(1.6 * length(p + sin(time + p.yx)) - 2.0 * time);
  vec3 color = 0.55 + 0.45 * cos(wave * 1.2 + vec3(0, 1.9, 3.6));
  return vec4(color, 1) * texture(picture, uv).a;
}
