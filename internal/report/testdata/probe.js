// Opens the report in frames of two sizes, and writes what a reader gets as JSON, for html_browser_test.go.

function open(width, colorScheme) {
  const frame = document.createElement("iframe");
  Object.assign(frame, { src: "/report", width, height: 700 });
  frame.style.colorScheme = colorScheme;
  document.body.append(frame);
  return new Promise((resolve) => {
    frame.onload = () => resolve(frame.contentWindow);
  });
}

function contains(outer, inner) {
  const a = outer.getBoundingClientRect();
  const b = inner.getBoundingClientRect();
  return a.left <= b.left && b.right <= a.right && a.top <= b.top && b.bottom <= a.bottom;
}

function withoutCards(line) {
  const parts = [...line.childNodes].filter((node) => node.nodeName !== "ASIDE");
  return parts.map((node) => node.textContent).join("");
}

async function follow(view, link) {
  await new Promise((resolve) => {
    view.onhashchange = resolve;
    link.click();
  });
  const target = view.document.querySelector(":target");
  const { left, top } = target.getBoundingClientRect();
  return target.contains(view.document.elementFromPoint(left + 10, top + 10));
}

async function inspect(view) {
  const all = (selector) => [...view.document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const file = all(".file")[0];
  const folded = !file.open;
  const linkShowsFinding = await follow(view, all(".rules a")[0]);
  const page = view.document.documentElement;
  const edges = (selector) => file.querySelector(selector).getBoundingClientRect();
  return {
    folded,
    linkShowsFinding,
    foreign: all("script, img").length,
    paths: texts(".path, .unchecked b + b"),
    reasons: texts(".unchecked span"),
    cells: [...file.querySelectorAll("ol")].map((cell) => [...cell.children].map(withoutCards).join("\n")),
    messages: [...file.querySelectorAll(".message")].map((message) => message.textContent),
    columns: [...file.querySelectorAll("td:first-child:not(:empty)")].map((cell) => cell.textContent),
    steps: [...file.querySelectorAll(".name")].map((name) => name.firstChild.textContent),
    spilt: [...file.querySelectorAll("[data-step] text")]
      .filter((text) => !contains(text.closest("g").querySelector("rect"), text))
      .map((text) => text.textContent),
    scrollsSideways: page.scrollWidth > page.clientWidth,
    sideBySide: edges(".data").right <= edges(".code").left,
    leakColour: view.getComputedStyle(file.querySelector(".leak path")).stroke,
  };
}

async function main() {
  const wide = await inspect(await open(1400, "light"));
  const narrow = await inspect(await open(360, "dark"));
  return { wide, narrow };
}

main()
  .catch((error) => ({ error: error.stack }))
  .then((result) => fetch("/result", { method: "POST", body: JSON.stringify(result) }));
