// A scene graph written the obvious way, kept beside a real one under the same random edits. It shares no code with
// the library, and says which quads a frame must draw.

import { mat2d } from 'gl-matrix';
import { seededRandom } from '../../web/random.ts';

const BLENDS = ['normal', 'add', 'multiply', 'screen', 'inherit'];
const DEFAULTS = {
  ...{
    x: 0,
    y: 0,
    rotation: 0,
    scaleX: 1,
    scaleY: 1,
    skewX: 0,
    skewY: 0,
    pivotX: 0,
    pivotY: 0,
    anchorX: 0,
    anchorY: 0,
  },
  ...{ alpha: 1, tint: 0xffffff, tintAdd: 0, zIndex: 0, globalZ: 0, visible: true },
  ...{ blendMode: 'inherit', queueGroup: null, priority: null, cameraMask: null, screenSpace: null },
  ...{ clip: null, mask: null, maskInverted: false, maskThreshold: 0 },
};

const OPAQUE = [255, 255, 255, 255];
const SOLID = { width: 1, height: 1, texel: () => OPAQUE };

export const channels = (rgb) => [16, 8, 0].map((shift) => ((rgb >> shift) & 255) / 255);

function localMatrix(item) {
  const scaleX = item.width === undefined ? item.scaleX : (item.width / item.art.width) * (item.scaleX < 0 ? -1 : 1);
  const matrix = mat2d.fromTranslation([], [item.x, item.y]);
  mat2d.rotate(matrix, matrix, item.rotation);
  mat2d.multiply(matrix, matrix, [
    Math.cos(item.skewY),
    Math.sin(item.skewY),
    Math.sin(item.skewX),
    Math.cos(item.skewX),
    0,
    0,
  ]);
  mat2d.scale(matrix, matrix, [scaleX, item.scaleY]);
  return mat2d.translate(matrix, matrix, [-item.pivotX, -item.pivotY]);
}

export function worldMatrix(item) {
  return item.parent ? mat2d.multiply([], worldMatrix(item.parent), localMatrix(item)) : localMatrix(item);
}

function inherit(item, above) {
  return {
    ...above,
    matrix: mat2d.multiply([], above.matrix, localMatrix(item)),
    alpha: Math.min(1, Math.max(0, above.alpha * item.alpha || 0)),
    tint: channels(item.tint).map((channel, index) => channel * above.tint[index]),
    blend: item.blendMode === 'inherit' ? above.blend : item.blendMode,
    group: item.queueGroup ?? above.group,
    priority: item.priority ?? above.priority,
    cameraMask: item.cameraMask ?? above.cameraMask,
    screenSpace: item.screenSpace ?? above.screenSpace,
  };
}

/** From the unit square to the screen. */
function placeBox(state, { x, y, width, height }) {
  const matrix = state.screenSpace ? [...state.matrix] : mat2d.multiply([], state.view, state.matrix);
  return mat2d.scale(matrix, mat2d.translate(matrix, matrix, [x, y]), [width, height]);
}

function ownQuads(item, state) {
  if (!item.art || !state.matrix.every(Number.isFinite)) return [];
  const { width, height } = item.art;
  const matrix = placeBox(state, { x: -item.anchorX * width, y: -item.anchorY * height, width, height });
  return [{ ...state, matrix, item, art: item.art, tintAdd: item.tintAdd }];
}

const isDrawn = (item, { masks }) => item.visible && !masks.has(item);

function shapeOf(item, above, screenSpace) {
  const state = inherit(item, above);
  state.screenSpace = screenSpace ?? state.screenSpace;
  const children = item.children.filter((child) => isDrawn(child, state));
  return [...ownQuads(item, state), ...children.flatMap((child) => shapeOf(child, state, screenSpace))];
}

function confinesOf(item, state) {
  const stateOf = (other) => (other ? inherit(other, stateOf(other.parent)) : state.top);
  const confines = [];
  if (item.clip) confines.push({ quads: [{ matrix: placeBox(state, item.clip), art: SOLID }], threshold: 0 });
  if (item.mask) {
    const quads = item.mask.parent
      ? shapeOf(item.mask, stateOf(item.mask.parent))
      : shapeOf(item.mask, state, state.screenSpace);
    confines.push({ quads, inverted: item.maskInverted, threshold: item.maskThreshold });
  }
  return confines;
}

const inOrder = (entries) =>
  entries
    .sort((a, b) => a.group - b.group || a.priority - b.priority || a.globalZ - b.globalZ)
    .flatMap(({ quads }) => quads);

/** The subtree's entries in its queue, each with its quads. A clip or a mask makes them one entry. */
function collect(item, above) {
  if (!isDrawn(item, above)) return [];
  const state = inherit(item, above);
  state.confines = [...above.confines, ...confinesOf(item, state)];
  const entry = (quads) => ({ group: state.group, priority: state.priority, globalZ: item.globalZ || 0, quads });
  const z = (child) => child.zIndex || 0;
  const children = item.children.toSorted((a, b) => (z(a) < z(b) ? -1 : z(a) > z(b) ? 1 : 0));
  const entries = [
    ...children.filter((child) => z(child) < 0).flatMap((child) => collect(child, state)),
    entry(state.cameraMask & state.flags ? ownQuads(item, state) : []),
    ...children.filter((child) => z(child) >= 0).flatMap((child) => collect(child, state)),
  ];
  return item.clip || item.mask ? [entry(inOrder(entries))] : entries;
}

export class Model {
  /** Each of `arts` is `{ texture, width, height }`, and whatever else a painter needs. */
  constructor({ Scene, Container, Sprite }, arts, { seed, width, height, groups = false }) {
    Object.assign(this, { Container, Sprite, arts, width, height, groups, random: seededRandom(seed), items: [] });
    this.scene = new Scene();
    this.root = this.#track(this.scene);
  }

  /** In draw order, unculled. */
  quads() {
    const { x, y, zoom, rotation, flags } = this.scene.camera2D;
    const view = mat2d.fromScaling([], [zoom, zoom]);
    mat2d.translate(view, mat2d.rotate(view, view, -rotation), [-x, -y]);
    const top = {
      ...{ matrix: [1, 0, 0, 1, 0, 0], alpha: 1, tint: [1, 1, 1], blend: 'normal', group: 50, priority: 100 },
      ...{
        cameraMask: 1,
        screenSpace: false,
        view,
        flags,
        confines: [],
        masks: new Set(this.items.map(({ mask }) => mask)),
      },
    };
    return inOrder(collect(this.root, { ...top, top }));
  }

  set(item, name, value) {
    if (name === 'scaleX') item.width = undefined;
    item[name] = value;
    item.node[name] = value;
  }

  add(parent, art = this.#pick(this.arts)) {
    const item = this.#track(art ? new this.Sprite(art.texture) : new this.Container(), art);
    const spread = parent === this.root || parent.isCrowd ? 1 : 0.2;
    this.set(item, 'x', this.#between(-0.1, 1) * this.width * spread);
    this.set(item, 'y', this.#between(-0.1, 1) * this.height * spread);
    this.#attach(parent, item);
    return item;
  }

  /** A container large enough to be given a space of its own, most of it out of view. */
  addCrowd(parent, count) {
    const crowd = Object.assign(this.add(parent, null), { isCrowd: true });
    const others = [...this.items];
    for (let index = 0; index < count; index++) {
      const item = this.add(crowd);
      this.set(item, 'x', this.#between(-8, 8) * this.width);
      this.set(item, 'y', this.#between(-8, 8) * this.height);
    }
    // Only a few of its members are edited, or hardly anything else would be.
    this.items = [...others, ...crowd.children.slice(0, 5)];
    return crowd;
  }

  edit() {
    const item = this.#pick(this.items);
    const other = this.#pick(this.items);
    const roll = this.random();
    if (roll < 0.25) this.add(this.#pick([item, this.root]), this.random() < 0.25 ? null : undefined);
    else if (roll < 0.33) this.#move(item, this.#pick([other, this.root]));
    else if (roll < 0.35) this.#remove(item);
    else if (roll < 0.38) this.#destroy(item);
    else if (roll < 0.42) this.#swap(item);
    else if (roll < 0.46) this.#aimCamera();
    else if (roll < 0.6 && this.groups) this.#confine(item, other);
    else this.#change(item);
  }

  slideCrowds() {
    for (const crowd of this.items.filter((item) => item.isCrowd)) {
      if (this.random() < 0.7) this.set(crowd, this.#pick(['x', 'y']), this.#between(-3, 3) * this.width);
    }
  }

  #between(low, high) {
    return low + this.random() * (high - low);
  }

  #pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  #track(node, art) {
    const item = { ...DEFAULTS, node, art, parent: null, children: [] };
    this.items.push(item);
    return item;
  }

  #unlink(item) {
    item.parent?.children.splice(item.parent.children.indexOf(item), 1);
    item.parent = null;
  }

  #attach(parent, item) {
    this.#unlink(item);
    const appends = this.random() < 0.6 || parent.isCrowd;
    const index = appends ? parent.children.length : Math.floor(this.random() * parent.children.length);
    parent.children.splice(index, 0, item);
    item.parent = parent;
    if (appends) parent.node.addChild(item.node);
    else parent.node.addChildAt(item.node, index);
  }

  #move(item, parent) {
    for (let above = parent; above; above = above.parent) if (above === item) return;
    if (item !== this.root) this.#attach(parent, item);
  }

  #remove(item) {
    item.parent?.node.removeChild(item.node);
    this.#unlink(item);
  }

  #destroy(item) {
    if (item === this.root || (item.isCrowd && this.random() < 0.8)) return;
    item.node.destroy();
    this.#unlink(item);
    this.items = this.items.filter(({ node }) => !node.destroyed);
    for (const user of this.items) if (user.mask?.node.destroyed) user.mask = null;
    // As a tween would. The row may be another node's by the next frame.
    item.node.x = 12345;
  }

  #swap(item) {
    if (!item.parent) return;
    const siblings = item.parent.children;
    const other = this.#pick(siblings);
    const [a, b] = [siblings.indexOf(item), siblings.indexOf(other)];
    [siblings[a], siblings[b]] = [other, item];
    item.parent.node.swapChildren(item.node, other.node);
  }

  #confine(item, other) {
    const roll = this.random();
    const box = () => ({
      x: this.#between(-9, 5),
      y: this.#between(-9, 5),
      width: this.#between(5, 90),
      height: this.#between(5, 90),
    });
    if (roll < 0.35) this.set(item, 'clip', this.random() < 0.3 ? null : box());
    else if (roll < 0.45) this.set(item, 'maskInverted', !item.maskInverted);
    else if (roll < 0.55) this.set(item, 'maskThreshold', this.#pick([0, 0.5, 1]));
    else if (roll < 0.7) this.#setMask(item, null);
    else if (roll < 0.8 && !item.isCrowd) this.#setMask(item, other);
    else {
      // A large one that overlaps the node: its child, or with no parent.
      const mask = this.add(item);
      for (const [name, value] of Object.entries({ x: -4, y: -4, scaleX: 4, scaleY: 4 })) this.set(mask, name, value);
      if (this.random() < 0.5) this.#remove(mask);
      this.#setMask(item, mask);
    }
  }

  #setMask(item, mask) {
    for (let above = item; above; above = above.parent) if (above === mask || mask === this.root) return;
    item.mask = mask;
    item.node.mask = mask?.node ?? null;
  }

  #aimCamera() {
    this.scene.camera2D.flags = this.#pick([1, 1, 1, 3, 3, 2]);
    const [name, low, high] = this.#pick([
      ['x', -20, 20],
      ['y', -20, 20],
      ['zoom', 0.7, 1.6],
      ['rotation', -0.4, 0.4],
    ]);
    this.scene.camera2D[name] = this.#between(low, high);
  }

  #change(item) {
    const isRoot = item === this.root;
    const sometimes = (chance, odd, usual) => (this.random() < chance && !isRoot ? odd : usual);
    const scale = () => sometimes(0.2, -1, 1) * this.#between(0.6, 1.7);
    const changes = {
      x: () => sometimes(0.05, this.#pick([Number.NaN, 1 / 0]), this.#between(0, this.width * (isRoot ? 0.1 : 0.6))),
      y: () => this.#between(0, this.height * (isRoot ? 0.1 : 0.6)),
      rotation: () => sometimes(0.03, Number.NaN, isRoot ? this.#between(-0.2, 0.2) : this.#between(-20, 20)),
      scaleX: scale,
      scaleY: () => sometimes(0.03, 0, scale()),
      skewX: () => this.#between(-0.5, 0.5),
      skewY: () => this.#between(-0.5, 0.5),
      pivotX: () => this.#between(-5, 5),
      pivotY: () => this.#between(-5, 5),
      alpha: () => sometimes(0.1, this.#pick([0, 2, Number.NaN]), this.#between(0.5, 1)),
      tint: () => Math.floor(this.random() * 0x1000000) | 0x808080,
      zIndex: () => this.#pick([-1, 0, -0, 1, this.#between(-3, 3), 1e15 + 1, 1e15, Number.NaN, -1 / 0]),
      globalZ: () => this.#pick([0, 0, -2, 1, this.#between(-3, 3)]),
      visible: () => sometimes(0.3, false, true),
      blendMode: () => this.#pick(BLENDS),
      queueGroup: () => this.#pick([null, null, 0, 50, 105]),
      priority: () => this.#pick([null, null, 0, 100, 65535]),
      cameraMask: () => this.#pick([null, null, 1, 2, 3]),
      screenSpace: () => this.#pick([null, true, false]),
      ...(item.art && {
        anchorX: () => this.random(),
        anchorY: () => this.random(),
        tintAdd: () => Math.floor(this.random() * 0x1000000) & 0x7f7f7f,
        width: () => this.#between(5, 20),
        texture: () => {
          item.art = this.#pick(this.arts);
          return item.art.texture;
        },
      }),
    };
    const name = this.#pick(Object.keys(changes));
    this.set(item, name, changes[name]());
  }
}
