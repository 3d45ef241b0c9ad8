import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

const built = fileURLToPath(new URL("../../build/test/sectorkit", import.meta.url));
export const program = resolve(process.env.SECTORKIT ?? built);

/** @param {string} name */
function findProgram(name) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = folders.map((folder) => join(folder, name)).find(existsSync);
  if (!path) throw new Error(`${name} is not on PATH`);
  return path;
}

/** The system's Chromium or, by SECTORKIT_BROWSER, its Firefox. Neither can look up any host. */
export function launchBrowser() {
  if (process.env.SECTORKIT_BROWSER === "firefox") {
    return puppeteer.launch({
      browser: "firefox",
      executablePath: findProgram("firefox-esr"),
      headless: false,
      extraPrefsFirefox: { "webgl.force-enabled": true, "network.dns.disabled": true },
    });
  }
  return puppeteer.launch({
    executablePath: findProgram("chromium"),
    args: [
      // Without a graphics card, WebGL needs the software renderer.
      "--enable-unsafe-swiftshader",
      // Containers have no room for a sandbox.
      "--no-sandbox",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

/**
 * Runs `sectorkit view` until it has printed its address.
 * @param {string[]} words
 * @param {import("node:child_process").SpawnOptionsWithoutStdio} options
 */
export async function startServer(words, options = {}) {
  const child = spawn(program, ["view", ...words], options);
  const server = { child, url: "", notices: "", exit: once(child, "close") };
  child.stderr.on("data", (text) => (server.notices += text));
  [server.url] = await Promise.race([once(createInterface(child.stdout), "line"), server.exit]);
  if (child.exitCode !== null) throw new Error(server.notices);
  return server;
}
