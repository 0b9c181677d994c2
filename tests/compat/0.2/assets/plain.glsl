vec4 effect(vec2 uv) { return texture(picture, uv); }
