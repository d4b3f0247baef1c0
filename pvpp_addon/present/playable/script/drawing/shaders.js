/** The shaders. Their light is the play view's, and colours are sRGB throughout. */

/** @typedef {{vertex: string, fragment: string}} Shader */

// `at` is in the hall. A nudge in depth decides between surfaces that coincide, as sight does.
const VERTEX = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 place;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec3 facing;
layout(location = 4) in vec4 colour;
layout(location = 5) in vec4 glow;
uniform mat4 toPicture, toHall;
uniform float nudge;
invariant gl_Position;
vec3 locate() {
  vec4 at = toHall * vec4(position, 1.0);
  gl_Position = toPicture * at;
  gl_Position.z += nudge * gl_Position.w;
  return at.xyz;
}`;

const FRAGMENT = `#version 300 es
precision highp float;
out vec4 result;`;

/** @type {Shader} */
export const PIECE = {
  vertex: `${VERTEX}
    uniform vec3 eye;
    uniform vec4 cut;
    uniform float solidity;
    out vec4 lit;
    out vec3 shine;
    out vec2 uv;
    centroid out float side;
    const vec3 LAMP = vec3(-0.36, -0.42, 0.833);
    void main() {
      vec3 at = locate();
      vec3 toEye = normalize(eye - at);
      vec3 way = mat3(toHall) * (dot(mat3(toHall) * facing, toEye) < 0.0 ? -normal : normal);
      float headOn = clamp(dot(way, toEye), 0.0, 1.0);
      float lamplight = max(dot(way, LAMP), 0.0);
      float glint = pow(max(dot(way, normalize(LAMP + toEye)), 0.0), 24.0);
      float gloss = 3.0 * glow.w - 1.0;
      vec3 light = mix(vec3(0.44, 0.43, 0.5), vec3(0.62, 0.61, 0.62), 0.5 + 0.5 * way.z);
      light += lamplight * vec3(0.42, 0.37, 0.27) + 0.2 * headOn;
      shine = glow.rgb + 0.2 * gloss * glint * vec3(1.0, 0.9, 0.7);
      if (gloss < -0.5) {
        light = vec3(0.86 + 0.2 * lamplight);
        shine = vec3(0.3 * pow(1.0 - headOn, 3.0) + 0.1 * glint);
      }
      lit = vec4(colour.rgb * light, mix(colour.a, 1.0, solidity));
      uv = vec2(place.x, 1.0 - place.y);
      side = dot(cut, vec4(at, 1.0));
    }`,
  fragment: `${FRAGMENT}
    uniform sampler2D image, glowImage;
    uniform float opacity, isClipped;
    in vec4 lit;
    in vec3 shine;
    in vec2 uv;
    centroid in float side;
    void main() {
      vec4 texel = texture(image, uv);
      vec3 added = shine * texture(glowImage, uv).rgb;
      if (side < 0.0) discard;
      if (isClipped > 0.5 && max(abs(uv.x - 0.5), abs(uv.y - 0.5)) > 0.5) texel = vec4(0.0);
      float alpha = lit.a > 0.99 ? 1.0 : lit.a * texel.a;
      result = vec4(lit.rgb * texel.rgb + added, alpha * opacity);
    }`,
};

/**
 * A ghost without its very rim. A triangle that is seen edge-on may get a wild depth, and put a
 * sample through furniture.
 * @type {Shader}
 */
export const PROBE = {
  vertex: `${VERTEX}
    uniform vec3 eye;
    uniform vec4 cut;
    out float side;
    flat out float headOn;
    void main() {
      vec3 at = locate();
      headOn = dot(mat3(toHall) * normal, normalize(eye - at));
      side = dot(cut, vec4(at, 1.0));
    }`,
  fragment: `${FRAGMENT}
    in float side;
    flat in float headOn;
    void main() {
      if (side < 0.0 || headOn < 0.25) discard;
      result = vec4(0.0);
    }`,
};

/**
 * Lit by the chandelier and by a lamp in each corner. A colour's alpha is 0 where it is luminous.
 * @type {Shader}
 */
export const SCENERY = {
  vertex: `${VERTEX}
    uniform vec4 cut;
    out vec4 paint;
    out vec3 at;
    out float shade, side;
    void main() {
      at = locate() - vec3(3.0, 3.0, 0.0);
      paint = colour;
      shade = 0.86 + 0.14 * normal.z + 0.06 * normal.x;
      side = dot(cut, vec4(position, 1.0));
    }`,
  fragment: `${FRAGMENT}
    uniform vec3 lamp;
    uniform float gloom;
    in vec4 paint;
    in vec3 at;
    in float shade, side;
    void main() {
      if (side < 0.0) discard;
      vec3 toLamp = vec3(abs(at.xy), at.z) - lamp;
      float pool = 1.0 / (1.0 + 0.5 * dot(toLamp, toLamp));
      float middle = 1.0 / (1.0 + 0.045 * dot(at.xy, at.xy));
      vec3 light = vec3(0.5, 0.54, 0.64) + middle * vec3(0.56, 0.48, 0.3);
      light = light * shade + pool * vec3(0.6, 0.4, 0.2);
      vec3 seen = paint.rgb * mix(vec3(1.0), light, paint.a);
      float dimming = gloom * smoothstep(3.0, 4.5, max(abs(at.x), abs(at.y)));
      result = vec4(mix(seen, vec3(0.05, 0.11, 0.16), dimming), 1.0);
    }`,
};

/**
 * Unlit: `ink`, plus as much of the vertices' own colours as `own` says.
 * @type {Shader}
 */
export const FLAT = {
  vertex: `${VERTEX}
    uniform vec4 ink;
    uniform float own;
    out vec4 paint;
    void main() {
      locate();
      paint = ink + own * colour;
    }`,
  fragment: `${FRAGMENT}
    in vec4 paint;
    void main() { result = paint; }`,
};
