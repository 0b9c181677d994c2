// Burns a drawing away, along the contours of an image.
uniform sampler2D noise;
uniform float progress;  // From 0, whole, to 1, gone.
uniform vec3 ember;

vec4 effect(vec2 uv) {
  vec4 color = texture(picture, uv);
  float fuel = texture(noise, uv).r - (1.2 * progress - 0.2);
  vec3 flame = mix(vec3(1), ember, smoothstep(0.0, 0.08, fuel)) * color.a;
  return vec4(mix(flame, color.rgb, smoothstep(0.1, 0.2, fuel)), color.a) * smoothstep(0.0, 0.02, fuel);
}
