// Shows a document beside the form. A new one loads out of sight, and then takes the old one's place.

const frames = document.getElementById("frames");
const FACES = [["Source Sans Pro", "sans", 400], ["Source Sans Pro", "sans-bold", 700], ["Source Serif Pro", "serif", 400]];
let fonts;

/** A memo is self-contained and may fetch nothing, so it is handed the PDF's fonts, at a size that fits. */
async function dress(frame) {
  frame.contentDocument?.documentElement.style.setProperty("font-size", "clamp(13px, 1.8vw, 16px)");
  fonts ??= Promise.all(
    FACES.map(async ([, name]) => (await fetch(new URL(`../fonts/${name}`, import.meta.url))).arrayBuffer()),
  );
  (await fonts).forEach((bytes, at) => {
    const [family, , weight] = FACES[at];
    frame.contentDocument?.fonts.add(new frame.contentWindow.FontFace(family, bytes, { weight }));
  });
}

export async function preview(address) {
  const old = frames.querySelector("iframe");
  frames.hidden = !address;
  if (!address || old?.getAttribute("src") === address) return;
  const frame = Object.assign(document.createElement("iframe"), { title: "Preview", className: "loading", src: address });
  await new Promise((loaded) => {
    frame.onload = loaded;
    frames.append(frame);
  });
  await dress(frame);
  frame.contentWindow.scrollTo(0, old?.contentWindow.scrollY ?? 0);
  frame.className = "";
  old?.remove();
}
