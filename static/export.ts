// Files made from the graph as it is drawn. They are built as DOM nodes and then serialized, so
// whatever a record or a program holds stays text.

import { saveFile } from "./download";

interface Handout {
  title: string;
  code: string;
  step: number;
  lastStep: number;
  /** What to say if steps are left out. */
  cut: string;
}

const svgNamespace = "http://www.w3.org/2000/svg";
const margin = 12;
const mostHandoutSteps = 1000;
/** Browsers refuse a larger canvas. */
const mostPixelsOnASide = 8000;

/** These become attributes, since drawing programs know little of CSS. */
const inherited = [
  ...["fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-linecap"],
  ...["stroke-linejoin", "font-family", "font-size", "font-weight", "text-anchor", "paint-order"],
];
const uninherited = { opacity: "1", "text-decoration": "none" };
const geometry = /^(x|y|cx|cy|r|rx|dx|d|width|height|transform|id|patternUnits|patternTransform|data-.*)$/;

const fonts = {
  Inter: ["inter-latin-wght-normal.woff2", "400 700"],
  "JetBrains Mono": ["jetbrains-mono-latin-400-normal.woff2", "400"],
};

async function exportGraph(format: "svg" | "png"): Promise<void> {
  await redrawn();
  const picture = graph();
  picture.prepend(Object.assign(document.createElementNS(svgNamespace, "style"), { textContent: await fontRules() }));
  const file = new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  saveFile(`graph.${format}`, format === "svg" ? file : await rasterize(file));
}

/** Steps through the run, and saves a page with each step's sentence and each new picture. */
async function exportHandout({ title, code, step, lastStep, cut }: Handout, goTo: (step: number) => void, finish: () => void): Promise<void> {
  await redrawn();
  const page = document.implementation.createHTMLDocument(title);
  const add = (parent: Element, name: string, text = ""): HTMLElement =>
    parent.appendChild(Object.assign(page.createElement(name), { textContent: text }));
  page.documentElement.lang = document.documentElement.lang;
  add(page.head, "meta").setAttribute("charset", "utf-8");
  add(page.body, "h1", title);
  const listing = add(page.body, "ol");
  listing.className = "code";
  for (const line of code.split("\n")) add(listing, "li", line);

  const { dataset } = document.documentElement;
  const theme = dataset.theme;
  dataset.theme = "light";
  try {
    add(page.head, "style", (await fontRules()) + handoutRules);
    const legend = Object.assign(add(page.body, "ul"), { className: "legend" });
    let [figure, drawn] = [page.body, ""];
    for (let shown = 0; shown <= Math.min(lastStep, mostHandoutSteps); shown++) {
      goTo(shown);
      await redrawn();
      addToLegend(legend);
      const picture = graph();
      if (picture.outerHTML !== drawn) {
        figure = add(page.body, "figure");
        if (picture.querySelector("[data-partition]")) figure.append(picture);
        drawn = picture.outerHTML;
      }
      const sentence = add(figure, "p");
      sentence.dataset.step = String(shown);
      sentence.append(...[...(document.querySelector(".player .narration")?.childNodes ?? [])].map((node) => node.cloneNode(true)));
    }
  } finally {
    dataset.theme = theme;
    goTo(step);
    finish();
  }
  if (lastStep > mostHandoutSteps) add(page.body, "p", cut);
  saveFile("handout.html", new Blob([`<!doctype html>\n${page.documentElement.outerHTML}`], { type: "text/html" }));
}

const handoutRules = `
  body { max-width: 180mm; margin: 10mm auto; font: 10pt/1.35 Inter, system-ui, sans-serif; overflow-wrap: anywhere; }
  .code { font-family: "JetBrains Mono", monospace; white-space: pre-wrap; }
  .legend { display: flex; flex-wrap: wrap; gap: 0 3mm; padding: 0; list-style: none; }
  .legend svg { vertical-align: middle; }
  figure { padding: 2mm 0; margin: 0; border-top: 1px solid #bbb; break-inside: avoid; }
  figure svg { display: block; max-width: 100%; height: auto; max-height: 62mm; }
  figure p { margin: 1mm 0 0; }
  figure p::before { content: attr(data-step) ". "; font-weight: 700; }`;

/** The whole graph, however it is zoomed, as an SVG that needs nothing of the page. */
function graph(): SVGSVGElement {
  const drawing = document.querySelector<SVGGElement>("#view .graph > g");
  if (!drawing) throw new Error("no graph is shown");
  // Boxes may still be gliding to their places.
  for (const animation of drawing.getAnimations({ subtree: true })) animation.finish();
  const { x, y, width, height } = drawing.getBBox();
  const picture = frame(x - margin, y - margin, Math.ceil(width) + 2 * margin, Math.ceil(height) + 2 * margin);
  const ground = picture.appendChild(document.createElementNS(svgNamespace, "rect"));
  const fill = getComputedStyle(document.body).backgroundColor;
  for (const [name, value] of Object.entries({ x: x - margin, y: y - margin, width: "100%", height: "100%", fill })) {
    ground.setAttribute(name, String(value));
  }
  const patterns = picture.appendChild(document.createElementNS(svgNamespace, "defs"));
  patterns.append(...[...document.querySelectorAll("#view .graph-patterns pattern")].map((pattern) => flatten(pattern)));
  picture.appendChild(flatten(drawing)).removeAttribute("transform");
  return picture;
}

/** The page explains only what is on screen, so a handout gathers its legend step by step. */
function addToLegend(list: HTMLElement): void {
  for (const sample of document.querySelectorAll("#view .graph-legend svg > g")) {
    const label = sample.closest("li")?.textContent ?? "";
    if ([...list.children].some((entry) => entry.textContent === label)) continue;
    const picture = frame(-2, -3, 32, 20);
    picture.append(flatten(sample));
    list.appendChild(list.ownerDocument.createElement("li")).append(picture, label);
  }
}

function frame(x: number, y: number, width: number, height: number): SVGSVGElement {
  const picture = document.createElementNS(svgNamespace, "svg");
  for (const [name, value] of Object.entries({ viewBox: [x, y, width, height].join(" "), width, height })) {
    picture.setAttribute(name, String(value));
  }
  picture.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  picture.style.fontVariantLigatures = "none";
  return picture;
}

/** A copy with its looks written out, as far as they differ from those that it inherits. */
function flatten(original: Element, parent?: CSSStyleDeclaration): Element {
  const copy = document.createElementNS(svgNamespace, original.localName);
  for (const { name, value } of original.attributes) if (geometry.test(name)) copy.setAttribute(name, value);
  const style = getComputedStyle(original);
  for (const name of inherited) {
    const value = style.getPropertyValue(name);
    if (value !== parent?.getPropertyValue(name)) copy.setAttribute(name, value === "rgba(0, 0, 0, 0)" ? "none" : value.replaceAll('"', ""));
  }
  for (const [name, usual] of Object.entries(uninherited)) {
    const value = style.getPropertyValue(name).split(" ")[0];
    if (value !== usual) copy.setAttribute(name, value);
  }
  for (const child of original.childNodes) {
    // XML has no way to write most control characters.
    copy.append(child instanceof Element ? flatten(child, style) : (child.textContent ?? "").replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " "));
  }
  return copy;
}

async function fontRules(): Promise<string> {
  const rules = Object.entries(fonts).map(async ([family, [file, weight]]) => {
    const source = await dataAddress(await (await fetch(file)).blob());
    return `@font-face { font-family: "${family}"; font-weight: ${weight}; src: url(${source}); }`;
  });
  return (await Promise.all(rules)).join("\n");
}

function dataAddress(file: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result as string)));
}

async function rasterize(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: await dataAddress(svg) });
  await image.decode();
  const scale = Math.min(2, mostPixelsOnASide / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** Waits until the page has drawn the action that it has just been given. */
function redrawn(): Promise<unknown> {
  return new Promise((resolve) => addEventListener("redrawn", resolve, { once: true }));
}

async function copyText(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}

Object.assign(globalThis, { exportGraph, exportHandout, copyText });
