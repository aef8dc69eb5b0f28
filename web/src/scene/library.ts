import { ClampToEdgeWrapping, NearestFilter, RepeatWrapping, SRGBColorSpace, Texture } from "three";
import { Assets } from "../net/assets";
import type { Texture as TextureUse } from "../protocol";
import { Signal } from "../signal";
import { type MeshData, unpacked } from "./unpacking";

const AS_STORED = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;

/** The meshes and images of all kinds. */
export class Library {
  /** One of them has come, or is late. */
  readonly changed = new Signal();
  readonly meshes: Assets<MeshData>;
  private readonly images: Assets<ImageBitmap>;
  private readonly textures = new Map<string, Texture>();

  constructor(token: string) {
    this.meshes = new Assets(token, this.changed, async (response) =>
      unpacked(await response.arrayBuffer()),
    );
    this.images = new Assets(token, this.changed, async (response) =>
      createImageBitmap(await response.blob(), AS_STORED),
    );
  }

  /** Null until its image has come. */
  texture(use: TextureUse): Texture | null {
    const image = this.images.get(use.digest).value;
    if (!image) return null;
    const key = JSON.stringify(use);
    const texture = this.textures.get(key) ?? textureOf(image, use);
    this.textures.set(key, texture);
    return texture;
  }
}

function textureOf(image: ImageBitmap, { repeats, smooth }: TextureUse): Texture {
  const texture = new Texture(image);
  texture.wrapS = repeats[0] ? RepeatWrapping : ClampToEdgeWrapping;
  texture.wrapT = repeats[1] ? RepeatWrapping : ClampToEdgeWrapping;
  if (smooth) texture.anisotropy = 4;
  else texture.magFilter = NearestFilter;
  texture.colorSpace = SRGBColorSpace;
  texture.flipY = false;
  texture.needsUpdate = true;
  return texture;
}
