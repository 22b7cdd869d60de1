// Drag to pan and scroll to zoom over 90,000 tiles. Only those near the view are drawn, and none is rewritten.
import { type Renderer, Scene, Sprite, Texture } from 'radixel';

const LAND = [0x24508c, 0x3c78b4, 0xe0d090, 0x58a050, 0x387040, 0x8c8880, 0xf0f0f0];

export default function camera(renderer: Renderer): void {
  const scene = new Scene();
  for (let y = 0; y < 300; y++) {
    for (let x = 0; x < 300; x++) {
      const height = Math.sin(x / 9 + Math.cos(y / 7)) + Math.sin(y / 11 + Math.sin(x / 5)) + 2;
      const tint = LAND[Math.floor((height / 4.01) * LAND.length)];
      Object.assign(scene.addChild(new Sprite(Texture.WHITE)), { x: x * 16, y: y * 16, scale: 15, tint });
    }
  }

  const { camera2D } = scene;
  renderer.canvas.onpointermove = ({ buttons, movementX, movementY }) => {
    if (buttons) Object.assign(camera2D, camera2D.screenToWorld([-movementX, -movementY]));
  };
  renderer.canvas.onwheel = (event) => {
    event.preventDefault();
    camera2D.zoomAt([event.offsetX, event.offsetY], camera2D.zoom * 0.999 ** event.deltaY);
  };
  renderer.start(scene);
}
