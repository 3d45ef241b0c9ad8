import { matchPixels } from "./dom.js";
/** @import { Camera } from "./camera.js" */
/** @import { Batch, Place } from "./messages.js" */

/** @typedef {Place & {z: number, colour: string}} Marker The foot of a thing, and "#rrggbb". */

const vertexShader = `#version 300 es
layout(location = 0) in vec3 place;
layout(location = 1) in vec3 texelAndLight;
layout(location = 2) in float region;
uniform vec3 eye;
uniform mat3 axes;
uniform vec2 focus;
uniform float near;
uniform uint mask;
uniform float markerScale;
out vec3 surface;
void main() {
  vec3 seen = (place - eye) * axes;
  bool isDrawn = region > 31.5 || (mask >> uint(region) & 1u) != 0u;
  gl_Position = isDrawn ? vec4(seen.xy * focus, seen.z - 2.0 * near, seen.z) : vec4(0, 0, 2, 1);
  gl_PointSize = max(4.0, markerScale / max(seen.z, near));
  surface = texelAndLight;
}`;

const fragmentShader = `#version 300 es
precision highp float;
uniform sampler2D picture;
uniform bool isMasked;
uniform bool isLit;
uniform bool isMarker;
uniform float opacity;
in vec3 surface;
out vec4 colour;
void main() {
  vec4 texel = texture(picture, surface.xy);
  if (isMarker) {
    float radius = dot(abs(gl_PointCoord - 0.5), vec2(2));
    if (radius > 1.0) discard;
    colour = vec4(radius > 0.8 ? vec3(0) : surface, 1.0);
    return;
  }
  if (isMasked && texel.a < 0.5) discard;
  vec3 shade = isMasked ? texel.rgb / texel.a : texel.rgb;
  colour = vec4(shade * (isLit ? 0.2 + surface.z : 1.0), 1.0) * opacity;
}`;

const floatsPerVertex = 6;
/** The cotangent of half the view's height, which is 70 degrees. */
const focalLength = 1.43;
/** The width and height of a thing's marker, in map units. */
const markerSize = 24;

/** @param {WebGL2RenderingContext} gl */
function linkProgram(gl) {
  const program = gl.createProgram();
  for (const [kind, source] of /** @type {const} */ ([
    [gl.VERTEX_SHADER, vertexShader],
    [gl.FRAGMENT_SHADER, fragmentShader],
  ])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error(`WebGL: ${gl.getProgramInfoLog(program)}`);
  return program;
}

/**
 * A marker has its colour where a corner has its texel and light.
 * @param {WebGL2RenderingContext} gl
 */
function layOutVertices(gl) {
  for (const attribute of [0, 1]) {
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribPointer(attribute, 3, gl.FLOAT, false, floatsPerVertex * 4, attribute * 12);
  }
}

/** Draws a level's triangles with WebGL. */
export class Renderer {
  #canvas;
  #gl;
  #program;
  #vertices;
  #regions;
  #markers;
  #markerLayout;
  #markerCount = 0;
  /** @type {Batch[]} */
  #batches = [];
  /** @type {Map<number, WebGLTexture>} */
  #textures = new Map();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2");
    if (!gl) throw new Error("The 3D view needs WebGL 2, which this browser has turned off.");
    this.#canvas = canvas;
    this.#gl = gl;
    this.#program = linkProgram(gl);
    gl.useProgram(this.#program);
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.#vertices = gl.createBuffer()));
    layOutVertices(gl);
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.#regions = gl.createBuffer()));
    gl.vertexAttribPointer(2, 1, gl.UNSIGNED_BYTE, false, 0, 0);
    gl.bindVertexArray((this.#markerLayout = gl.createVertexArray()));
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.#markers = gl.createBuffer()));
    layOutVertices(gl);
    gl.bindVertexArray(null);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.enable(gl.CULL_FACE);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /**
   * @param {Batch[]} batches
   * @param {ArrayBuffer} vertices
   * @param {Map<number, ImageBitmap>} pictures
   */
  load(batches, vertices, pictures) {
    const gl = this.#gl;
    this.#batches = batches;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#vertices);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
    gl.disableVertexAttribArray(2);
    for (const texture of this.#textures.values()) gl.deleteTexture(texture);
    this.#textures.clear();
    for (const [number, picture] of pictures) {
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
      gl.generateMipmap(gl.TEXTURE_2D);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      this.#textures.set(number, texture);
    }
  }

  /** @param {ArrayBuffer} regions A byte for each vertex. */
  setRegions(regions) {
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#regions);
    gl.bufferData(gl.ARRAY_BUFFER, regions, gl.STATIC_DRAW);
    gl.enableVertexAttribArray(2);
  }

  /**
   * @param {Camera} camera
   * @param {{mask: number, isLit: boolean, near: number}} how
   */
  draw(camera, { mask, isLit, near }) {
    const gl = this.#gl;
    matchPixels(this.#canvas);
    const { width, height } = this.#canvas;
    gl.viewport(0, 0, width, height);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniform3f(this.#uniform("eye"), camera.x, camera.y, camera.z);
    gl.uniformMatrix3fv(this.#uniform("axes"), false, camera.axes());
    gl.uniform2f(this.#uniform("focus"), (focalLength * height) / width, focalLength);
    gl.uniform1f(this.#uniform("near"), near);
    gl.uniform1ui(this.#uniform("mask"), mask);
    gl.uniform1i(this.#uniform("isLit"), Number(isLit));
    const [isMasked, opacity] = [this.#uniform("isMasked"), this.#uniform("opacity")];
    for (const batch of this.#batches) {
      // Translucent batches come last.
      if (batch.opacity < 1) {
        gl.enable(gl.BLEND);
        gl.depthMask(false);
      }
      gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(batch.texture) ?? null);
      gl.uniform1i(isMasked, Number(batch.is_masked));
      gl.uniform1f(opacity, batch.opacity);
      gl.drawArrays(gl.TRIANGLES, batch.first, batch.count);
    }
  }

  /** @param {Marker[]} markers */
  setMarkers(markers) {
    const gl = this.#gl;
    const floats = markers.flatMap(({ x, y, z, colour }) => [
      ...[x, y, z + markerSize / 2],
      ...[1, 3, 5].map((digit) => parseInt(colour.slice(digit, digit + 2), 16) / 255),
    ]);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#markers);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(floats), gl.DYNAMIC_DRAW);
    this.#markerCount = markers.length;
  }

  /** Adds things to what `draw` has just drawn. */
  drawMarkers() {
    if (this.#markerCount === 0) return;
    const gl = this.#gl;
    gl.bindVertexArray(this.#markerLayout);
    gl.depthMask(true);
    gl.uniform1ui(this.#uniform("mask"), ~0);
    gl.uniform1f(
      this.#uniform("markerScale"),
      (markerSize * focalLength * this.#canvas.height) / 2,
    );
    gl.uniform1i(this.#uniform("isMarker"), 1);
    gl.drawArrays(gl.POINTS, 0, this.#markerCount);
    gl.uniform1i(this.#uniform("isMarker"), 0);
    gl.bindVertexArray(null);
  }

  /** @param {string} name */
  #uniform(name) {
    return this.#gl.getUniformLocation(this.#program, name);
  }
}
