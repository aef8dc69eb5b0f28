import {
  BackSide,
  DoubleSide,
  type Material,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type WebGLProgramParametersWithUniforms,
} from "three";

/** A change to three.js's own shaders. Those of one `name` differ only in their uniforms. */
export interface Amendment {
  name: string;
  apply(shader: WebGLProgramParametersWithUniforms): void;
}

export function amend(material: Material, amendments: Array<Amendment | null>): Material {
  material.onBeforeCompile = (shader) => {
    for (const each of amendments) each?.apply(shader);
  };
  material.customProgramCacheKey = () => amendments.map((each) => each?.name).join("");
  return material;
}

/** Both sides, since a lathe's profile or an outline may be written in either direction. */
export function matte(): Material {
  return new MeshLambertMaterial({ flatShading: true, side: DoubleSide, shadowSide: BackSide });
}

/** As bright from every side, whatever light falls on it. */
export function glowing(): Material {
  return new MeshBasicMaterial({ side: DoubleSide });
}

/** Boards, laid in the world's coordinates so that one material serves floors of any size. */
export function boarded(): Material {
  const material = matte();
  // A model's own floor lies in the same plane, and is to win.
  Object.assign(material, { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `varying vec2 onFloor;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "$&\nonFloor = (instanceMatrix * vec4(position, 1.0)).xz;",
    );
    shader.fragmentShader = `varying vec2 onFloor;\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      `$&
      float row = floor(onFloor.y / 0.25);
      vec2 board = vec2(onFloor.x / 1.5 + row * 0.37, onFloor.y / 0.25);
      vec2 blur = fwidth(onFloor / vec2(1.5, 0.25));
      vec2 toSeam = (0.5 - abs(fract(board) - 0.5)) / blur;
      float grain = fract(sin(dot(floor(board), vec2(17.3, 41.7))) * 935.1) - 0.5;
      float seam = 1.0 - min(min(toSeam.x, toSeam.y), 1.0);
      diffuseColor.rgb *= 1.0 + (0.12 * grain - 0.2 * seam) * (1.0 - smoothstep(0.15, 0.5, blur.y));`,
    );
  };
  return material;
}
