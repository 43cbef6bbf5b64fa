// Dragging a node, or a choice from the palette, to a place in the tree.

import { byId, numberAt, setAttributes, setText, svg } from "../../dom.js";
import { editingOf } from "../model/editing.js";

/**
 * @typedef {import("../model/edits.js").Side} Side
 * @typedef {(target: number, side: Side) => (() => void) | null | undefined} Drop What a drop there would do.
 * @typedef {{box: import("../../canvas/layout.js").Placed, side: Side, deed: () => void}} Landing
 */

/** A press that moves less than this many pixels is a click. */
const THRESHOLD = 5;
/** How far from a node a drop still counts. */
const REACH = 24;
/** The share of a node's height, at its top and at its bottom, that means beside it and not inside. */
const RIM = 0.27;
/** This near the canvas's edge, the view slides. */
const EDGE = 22;
const SLIDE = 7;

export class Drag {
  #marker = svg("rect", { class: "landing", rx: 7 });
  #workspace;
  #canvas;

  /** @param {import("../model/workspace.js").Workspace} workspace @param {import("../../canvas/tree-canvas.js").TreeCanvas} canvas */
  constructor(workspace, canvas) {
    this.#workspace = workspace;
    this.#canvas = canvas;
    byId("canvas").addEventListener("pointerdown", (event) => this.#fromCanvas(event), { capture: true });
  }

  /** @param {PointerEvent} press @param {import("../model/catalog.js").Choice} choice @param {() => void} dropped */
  fromPalette(press, choice, dropped) {
    const draft = this.#workspace.sheet?.draft;
    if (!draft) return;
    const node = choice.make(draft);
    this.#track(press, choice.name, (target, side) => editingOf(this.#workspace, target)?.add(node, side), dropped);
  }

  /** @param {PointerEvent} press */
  #fromCanvas(press) {
    const key = numberAt(press, "data-node");
    const editing = key === null ? null : editingOf(this.#workspace, key);
    if (!editing?.isFree || press.button !== 0) return;
    // Or the camera would take it for a pan.
    press.stopPropagation();
    this.#track(press, editing.item.title, (target, side) => editingOf(this.#workspace, editing.key)?.moveTo(target, side));
  }

  /** @param {PointerEvent} press @param {string} title @param {Drop} drop @param {() => void} [dropped] */
  #track(press, title, drop, dropped) {
    if (press.button !== 0) return;
    const done = new AbortController();
    const { signal } = done;
    /** Null until it has moved far enough. @type {PointerEvent | null} */
    let pointer = null;
    const slide = () => {
      if (signal.aborted || !pointer) return;
      if (this.#slide(pointer)) this.#show(pointer, title, this.#landing(pointer, drop));
      requestAnimationFrame(slide);
    };
    const move = (/** @type {PointerEvent} */ event) => {
      if (!pointer) {
        if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < THRESHOLD) return;
        // Whatever is under the pointer at the end gets no click.
        document.body.setPointerCapture(press.pointerId);
        requestAnimationFrame(slide);
      }
      pointer = event;
      this.#show(event, title, this.#landing(event, drop));
    };
    const end = () => {
      done.abort();
      this.#marker.remove();
      setAttributes(byId("ghost"), { hidden: true });
    };
    const release = (/** @type {PointerEvent} */ event) => {
      const landing = pointer && this.#landing(event, drop);
      end();
      landing?.deed();
      if (landing) dropped?.();
    };
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", end, { signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && end(), { signal });
  }

  /** @param {PointerEvent} pointer @param {Drop} drop @returns {Landing | null} */
  #landing(pointer, drop) {
    if (!insets(pointer).every((inset) => inset >= 0)) return null;
    const { x, y } = this.#canvas.camera.under(pointer);
    let [box, nearest] = [/** @type {Landing["box"] | null} */ (null), REACH];
    for (const it of this.#canvas.placed.values()) {
      const distance = Math.hypot(Math.max(it.x - x, 0, x - it.x - it.width), Math.max(it.y - y, 0, y - it.y - it.height));
      if (distance < nearest) [box, nearest] = [it, distance];
    }
    if (!box) return null;
    const height = (y - box.y) / box.height;
    const beside = height < 0.5 ? "before" : "after";
    /** @type {Side[]} */
    const sides = height < RIM || height > 1 - RIM ? [beside, "inside"] : ["inside", beside];
    for (const side of sides) {
      const deed = drop(box.id, side);
      if (deed) return { box, side, deed };
    }
    return null;
  }

  /** @param {PointerEvent} pointer @param {string} title @param {Landing | null} landing */
  #show({ clientX, clientY }, title, landing) {
    const ghost = byId("ghost");
    const target = landing && editingOf(this.#workspace, landing.box.id)?.item.title;
    setText(ghost, title);
    setAttributes(ghost, { hidden: false, "data-landing": landing && `${landing.side} ${target}` });
    ghost.style.translate = `${clientX + 14}px ${clientY + 14}px`;
    if (!landing) return this.#marker.remove();
    const { x, y, width, height } = landing.box;
    const line = { x: x - 3, width: width + 6, y: landing.side === "before" ? y - 5 : y + height + 2, height: 3, rx: 1.5 };
    const frame = { x: x - 3, width: width + 6, y: y - 3, height: height + 6, rx: 9 };
    setAttributes(this.#marker, { ...(landing.side === "inside" ? frame : line), "data-side": landing.side });
    this.#canvas.overlay.append(this.#marker);
  }

  /** Brings more of the tree into view, if there is more that way. @param {PointerEvent} pointer */
  #slide(pointer) {
    const { camera, bounds } = this.#canvas;
    const { view } = camera;
    const gaps = insets(pointer);
    if (gaps.some((gap) => gap < 0)) return false;
    const isCutOff = [
      bounds.x < view.x + EDGE,
      bounds.y < view.y + EDGE,
      bounds.x + bounds.width > view.x + view.width - EDGE,
      bounds.y + bounds.height > view.y + view.height - EDGE,
    ];
    const [left, top, right, bottom] = gaps.map((gap, side) => (gap < EDGE && isCutOff[side] ? SLIDE : 0));
    if (left === right && top === bottom) return false;
    camera.pan(left - right, top - bottom);
    return true;
  }
}

/** How far a pointer is inside the canvas's left, top, right and bottom edges. @param {PointerEvent} pointer */
function insets({ clientX, clientY }) {
  const { left, top, right, bottom } = byId("canvas").getBoundingClientRect();
  return [clientX - left, clientY - top, right - clientX, bottom - clientY];
}
