// The page of an exported game, and its worker. The game itself is Python: see page_main.py.
// The page downloads, stores and paints. The worker runs Pyodide.
"use strict";

const ARCHIVES = ["python_stdlib.zip", "game.zip"]; // The browser keeps these with their bytecode.
const CANNOT_RUN = "The game can't be run.";
const HOLD_MS = 450;
// Keys that xterm.js keeps for itself or drops, by the names that opal has for them.
const NAMED_KEYS = { "Shift-PageUp": "Shift-PgUp", "Shift-PageDown": "Shift-PgDn", Clear: "Centre" };

const element = (id) => document.getElementById(id);
const moduleOf = (blob) => import(URL.createObjectURL(new Blob([blob], { type: "text/javascript" })));

// The worker

async function runWorker(start) {
  const inbox = [];
  onmessage = ({ data }) => inbox.push(data);
  const python = await startPython(start.files);
  const post = (message) => postMessage(message.toJs({ dict_converter: Object.fromEntries }));
  const main = python.pyimport("opal.cli.commands.web.page_main");
  if (start.wantsBytecode) {
    const { with_bytecode } = python.pyimport("opal.cli.commands.web.page_bytecode");
    const library = python.runPython("import sys; next(p for p in sys.path if p.endswith('.zip'))");
    const archives = [with_bytecode(library, library), with_bytecode("/game.zip", "/game")];
    postMessage({ archives: archives.map((each) => each.toJs()) });
  }
  const program = main.PageProgram("/game/content", python.toPy(start.game), post);
  const waits = program.run();
  let timer;
  const wakeIn = (seconds) => {
    clearTimeout(timer);
    if (seconds !== undefined) timer = setTimeout(step, 1000 * seconds);
  };
  const step = () => {
    for (const message of inbox.splice(0)) program.receive(JSON.stringify(message));
    wakeIn(waits.next().value);
  };
  onmessage = ({ data }) => {
    inbox.push(data);
    wakeIn(0); // Not at once, so that keys which are typed ahead come together.
  };
  step();
}

async function startPython(files) {
  // Pyodide is given the files that the page has checked, and can ask for no others.
  self.fetch = async (url) => new Response(files[String(url).split("/").pop()]);
  // Left to itself, it would only log a browser's refusal of its WebAssembly, and wait for ever.
  WebAssembly.instantiateStreaming = async (response, imports) =>
    WebAssembly.instantiate(await (await response).arrayBuffer(), imports).catch(reportError);
  const { loadPyodide } = await moduleOf(files["pyodide.mjs"]);
  const python = await loadPyodide({
    indexURL: "./",
    createPyodideModule: (await moduleOf(files["pyodide.asm.mjs"])).default,
    env: { OPAL_HOME: "/opal" },
  });
  python.FS.writeFile("/game.zip", new Uint8Array(await files["game.zip"].arrayBuffer()));
  python.runPython(`
    import sys, zipfile
    zipfile.ZipFile("/game.zip").extractall("/game")
    sys.path.insert(0, "/game")
    sys.dont_write_bytecode = False
  `);
  return python;
}

// Storage

/** One game's database. It has the blocks of its journals, its bytecode, and which tab may write. */
class GameStorage {
  #database;
  #tab = Math.random();
  #unsaved = new Map();

  /** Returns the stored blocks, and the archives if they are of this version. Never throws. */
  async open(name, version) {
    try {
      const opening = indexedDB.open(name, 1);
      opening.onupgradeneeded = () => {
        for (const store of ["blocks", "other"]) opening.result.createObjectStore(store);
      };
      this.#database = await new Promise((resolve, reject) => {
        opening.onsuccess = () => resolve(opening.result);
        opening.onerror = () => reject(opening.error);
      });
      const [blocks, kept] = await this.#transact((blocks, other) => [blocks.getAll(), other.get("archives")]);
      await this.#transact((_, other) => other.put(this.#tab, "tab")).catch((error) => this.#tell(error));
      return { blocks: blocks.result, archives: kept.result?.version === version && kept.result.archives };
    } catch (error) {
      this.#database = undefined; // What couldn't be read must not be written over.
      this.#tell(error);
      return { blocks: [] };
    }
  }

  /** Takes blocks for the next `save`. So a slow disk stores many turns at once, and keeps up. */
  add(blocks) {
    for (const block of blocks) this.#unsaved.set(`${block[0]} ${block[1]}`, block);
  }

  /** Stores the blocks that are waiting. Returns false if another tab has taken the game. */
  async save() {
    if (!this.#unsaved.size || !this.#database) return true;
    const batch = this.#unsaved;
    this.#unsaved = new Map();
    let isOurs = true;
    try {
      await this.#transact((blocks, other) => {
        other.get("tab").onsuccess = ({ target }) => {
          isOurs = navigator.locks !== undefined || target.result === this.#tab;
          for (const block of isOurs ? batch.values() : []) {
            const [name, number, data] = block;
            if (data.length) blocks.put(block, [name, number]);
            else blocks.delete([name, number]);
          }
        };
      });
      element("storage-notice").textContent = "";
    } catch (error) {
      this.#unsaved = new Map([...batch, ...this.#unsaved]);
      this.#tell(error);
      await this.keepArchives(); // A game matters more than a quick start.
    }
    return isOurs;
  }

  /** Keeps the archives if there is room, or drops them if none are given. */
  keepArchives(version, archives) {
    const change = (_, other) => (archives ? other.put({ version, archives }, "archives") : other.delete("archives"));
    return this.#transact(change).catch(() => {});
  }

  #transact(work) {
    return new Promise((resolve, reject) => {
      const transaction = this.#database.transaction(["blocks", "other"], "readwrite");
      const result = work(transaction.objectStore("blocks"), transaction.objectStore("other"));
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  #tell(error) {
    const why = error?.name === "QuotaExceededError" ? "is full" : "is refused to this page";
    element("storage-notice").textContent =
      `The browser's storage ${why}, so your game is not being kept. You can still download the run.`;
  }
}

/** Waits until no other tab has the game. Where there are no locks, as over http, the last tab wins. */
function claimGame(name) {
  return new Promise((resolve) => {
    const hold = () => new Promise(() => resolve());
    const wait = () => {
      cover("This game is open in another tab. Play it there, or close that tab to go on here.");
      return navigator.locks.request(name, hold);
    };
    if (!navigator.locks) resolve();
    else navigator.locks.request(name, { ifAvailable: true }, (lock) => (lock ? hold() : wait())).catch(resolve);
  });
}

// Loading

/** Shows the game's name and a message in place of the game. */
function cover(message, isLoading = false) {
  element("cover").hidden = false;
  element("status").textContent = message;
  document.querySelector("progress").hidden = !isLoading;
}

/** Downloads files, and checks each against its hash. Returns them by name. */
async function download(wanted) {
  const bar = Object.assign(document.querySelector("progress"), { value: 0 });
  bar.max = wanted.reduce((sum, file) => sum + file.size, 0);
  const fetchFile = async ({ name, url, integrity }) => {
    try {
      const response = await fetch(url);
      if (!response.ok) throw new Error(`status ${response.status}`);
      const count = (chunk, stream) => {
        bar.value += chunk.length;
        stream.enqueue(chunk);
      };
      const blob = await new Response(response.body.pipeThrough(new TransformStream({ transform: count }))).blob();
      // The check comes afterwards, since a fetch that makes it tells nothing of its progress.
      const copy = URL.createObjectURL(blob);
      await fetch(copy, { integrity }).finally(() => URL.revokeObjectURL(copy));
      return [name, blob];
    } catch (cause) {
      const { host } = new URL(url, location);
      throw new Error(`${name} from ${host} is missing or damaged. Check your connection, and reload.`, { cause });
    }
  };
  return Object.fromEntries(await Promise.all(wanted.map(fetchFile)));
}

// The terminal

async function openTerminal(files) {
  const { Terminal } = await moduleOf(files["xterm.mjs"]);
  document.head.append(Object.assign(document.createElement("style"), { textContent: await files["xterm.css"].text() }));
  const terminal = new Terminal({
    fontFamily: 'Menlo, Consolas, "DejaVu Sans Mono", "Liberation Mono", monospace',
    theme: { background: "#000000", foreground: "#dddddd" },
    cursorStyle: "underline",
    cursorInactiveStyle: "underline",
    scrollback: 0,
  });
  terminal.open(element("screen"));
  terminal.write("\x1b[?2004h\x1b[?7l"); // Pasted text is marked as such, and no row wraps.
  return terminal;
}

const gridOf = (terminal) => terminal.element.querySelector(".xterm-screen").getBoundingClientRect();

/** Takes a font that gives room for sidebars, or else for 80x24, or else for a phone's narrow screen. */
function fitFont(terminal) {
  const room = element("screen").getBoundingClientRect();
  const cellsAt = (fontSize) => {
    terminal.options.fontSize = fontSize;
    const { width, height } = gridOf(terminal);
    return [(room.width / width) * terminal.cols, (room.height / height) * terminal.rows].map(Math.floor);
  };
  const fits = (columns, rows, least, most) => {
    const [across, down] = cellsAt(most);
    const guess = Math.ceil(most * Math.min(1, (across + 1) / columns, (down + 1) / rows));
    for (let fontSize = guess; fontSize >= least; fontSize--) {
      const cells = cellsAt(fontSize);
      if (cells[0] >= columns && cells[1] >= rows) return cells;
    }
  };
  const [columns, rows] = fits(126, 32, 15, 48) ?? fits(80, 24, 13, 20) ?? fits(44, 20, 11, 16) ?? fits(40, 12, 6, 11) ?? cellsAt(6);
  terminal.resize(Math.max(2, columns), Math.max(1, rows));
  return [terminal.cols, terminal.rows];
}

function listenToKeys(terminal, send) {
  terminal.onData((typed) => send({ typed }));
  terminal.attachCustomKeyEventHandler((event) => {
    if (event.type !== "keydown") return true;
    // These are the browser's. A character that is typed with AltGr or Option still comes, as a keypress.
    const runs = event.ctrlKey && event.key.startsWith("Arrow");
    if ((event.ctrlKey && !runs) || event.metaKey || event.altKey || /^F\d/.test(event.key)) return false;
    const key = NAMED_KEYS[(event.shiftKey ? "Shift-" : "") + event.key];
    if (key) send({ key });
    return !key;
  });
  // A phone shows its keyboard only when it is asked to.
  const showKeyboard = (isShown) => {
    terminal.textarea.inputMode = isShown ? "text" : "none";
    terminal.blur();
    terminal.focus();
  };
  showKeyboard(!matchMedia("(any-pointer: coarse)").matches);
  element("keyboard").onclick = () => showKeyboard(terminal.textarea.inputMode === "none");
  element("escape").onclick = () => send({ key: "Escape" });
  for (const button of document.querySelectorAll("[data-action]")) {
    button.onclick = () => send({ action: button.dataset.action });
  }
  document.addEventListener("mousedown", (event) => {
    if (event.target === element("link") || element("cover").contains(event.target)) return;
    event.preventDefault(); // The keys stay with the game, whatever is clicked.
    terminal.focus();
  });
}

/** Sends a tap as a click, a hold as a right click, and a swipe as the wheel. */
function listenToPointer(terminal, send) {
  const screen = element("screen");
  const click = ({ clientX, clientY }, right) => {
    const { left, top, width, height } = gridOf(terminal);
    const [x, y] = [((clientX - left) / width) * terminal.cols, ((clientY - top) / height) * terminal.rows];
    if (x >= 0 && y >= 0 && x < terminal.cols && y < terminal.rows) send({ click: [Math.floor(x), Math.floor(y), right] });
  };
  let travel = 0;
  const scroll = (pixels) => {
    travel += pixels;
    if (Math.abs(travel) < 40) return false;
    send({ key: travel > 0 ? "WheelDown" : "WheelUp" });
    travel = 0;
    return true;
  };
  let touch;
  const endTap = () => {
    clearTimeout(touch?.timer);
    if (touch) touch.isTap = false;
  };
  screen.onpointerdown = (event) => {
    endTap();
    if (event.pointerType === "mouse") {
      if (event.button === 0 || event.button === 2) click(event, event.button === 2);
    } else if (event.isPrimary) {
      const hold = () => {
        endTap();
        click(event, true);
      };
      [travel, touch] = [0, { y: event.clientY, isTap: true, timer: setTimeout(hold, HOLD_MS) }];
    }
  };
  screen.onpointermove = (event) => {
    if (!touch || !event.isPrimary) return;
    if (scroll(touch.y - event.clientY)) endTap();
    touch.y = event.clientY;
  };
  screen.onpointerup = screen.onpointercancel = (event) => {
    if (touch?.isTap && event.type === "pointerup") click(event, false);
    endTap();
    touch = undefined;
  };
  screen.oncontextmenu = (event) => event.preventDefault();
  screen.onwheel = (event) => {
    if (event.ctrlKey) return; // It zooms.
    event.preventDefault();
    scroll(event.deltaMode ? 40 * event.deltaY : event.deltaY);
  };
}

// The page

let shownAddress;

function showState({ address, link, onMap, hasRun }) {
  if (address !== shownAddress) history.replaceState(null, "", location.pathname + (shownAddress = address));
  const url = new URL(link, location).href;
  if (element("link").value !== url) element("link").value = url;
  element("share").hidden = !link;
  element("download").disabled = !hasRun;
  // In a menu, the letter that a button sends would choose something.
  for (const button of document.querySelectorAll("[data-action]")) button.disabled = !onMap;
}

function saveFile(name, data) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${document.title} ${name}`.replace(/\s+/g, "-") }).click();
}

async function runPage(scriptUrl) {
  if (location.protocol === "file:") throw new Error("It needs a web server. Try: opal export --serve");
  const site = JSON.parse(document.body.dataset.site);
  const name = site.id ? `opal-id:${site.id}` : `opal:${new URL(".", location).pathname}`;
  await claimGame(name);
  cover("Loading…", true);
  const version = site.downloads.map((file) => file.integrity).join();
  const storage = new GameStorage();
  const { blocks, archives } = await storage.open(name, version);
  const files = await download(site.downloads.filter((file) => !(archives && ARCHIVES.includes(file.name))));
  if (archives) ARCHIVES.forEach((each, index) => (files[each] = new Blob([archives[index]])));
  cover(archives ? "Starting…" : "Starting. The first time takes longest…", true);
  document.querySelector("progress").removeAttribute("value");

  const terminal = await openTerminal(files);
  const worker = new Worker(scriptUrl, { type: "module" });
  const stop = (message) => {
    worker.terminate();
    worker.onmessage = null;
    cover(message);
  };
  const send = (message) => {
    if (!element("cover").hidden) return; // Nobody could see what it would do.
    element("notice").textContent = "";
    worker.postMessage(message);
  };
  const handle = async (message) => {
    if (message.archives) await storage.keepArchives(version, message.archives);
    if (message.blocks?.length && !(await storage.save())) {
      stop("This game has been opened in another tab. Play it there, or reload to go on here.");
    }
    if (!worker.onmessage) return;
    if (message.state) {
      showState(message.state);
      terminal.write(message.text, () => (element("cover").hidden = worker.onmessage !== null));
    }
    if (message.notice) element("notice").textContent = message.notice;
    if (message.download) saveFile(...message.download);
  };
  let handled = Promise.resolve(); // Messages are handled in order, and a turn is stored before it is painted.
  worker.onmessage = ({ data }) => {
    storage.add(data.blocks ?? []);
    handled = handled.then(() => handle(data)).catch(console.error);
  };
  worker.onerror = (event) => {
    stop(`${CANNOT_RUN} ${event.message?.trim().split("\n").pop() ?? "This browser may be too old."}`);
    storage.keepArchives(); // They may be what is at fault.
  };
  let size = fitFont(terminal);
  const animation = !matchMedia("(prefers-reduced-motion)").matches;
  worker.postMessage({ files, wantsBytecode: !archives, game: { blocks, size, animation, query: location.search } });

  new ResizeObserver(() => {
    const before = String(size);
    size = fitFont(terminal);
    if (String(size) !== before) worker.postMessage({ size });
  }).observe(element("screen"));
  listenToKeys(terminal, send);
  listenToPointer(terminal, send);
  element("download").onclick = () => send({ download: true });
  element("copy").onclick = () => {
    element("link").select();
    document.execCommand("copy"); // The newer clipboard is refused over http, and in another site's frame.
    terminal.focus();
  };
  window.terminal = terminal; // For tests, and for the browser's console.
}

if (self.document) {
  runPage(document.currentScript.src).catch((error) => {
    console.error(error);
    cover(`${CANNOT_RUN} ${error.message}`);
  });
} else {
  onmessage = ({ data }) => runWorker(data).catch(reportError);
}
