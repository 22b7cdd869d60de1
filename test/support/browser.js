// Finds or installs a Chromium, for the tests and the benchmarks.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import puppeteer from 'puppeteer';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const USUAL_PLACES = [
  '/usr/bin/chromium',
  '/snap/bin/chromium',
  '/opt/google/chrome/chrome',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];
const isRoot = process.getuid?.() === 0;

function onPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

function findBrowser() {
  const chosen = process.env.PUPPETEER_EXECUTABLE_PATH;
  if (chosen && !existsSync(chosen))
    throw new Error(`PUPPETEER_EXECUTABLE_PATH names ${chosen}, which does not exist.`);
  return chosen || onPath(NAMES) || [...USUAL_PLACES, puppeteer.executablePath()].find(existsSync);
}

function installBrowser() {
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  if (isRoot && onPath(['apt-get'])) {
    console.log("No browser found: installing Debian's chromium.");
    execFileSync('apt-get', ['update', '-qq'], options);
    execFileSync('apt-get', ['install', '-y', '-qq', 'chromium'], options);
  } else {
    console.log("No browser found: installing Puppeteer's own.");
    execFileSync('npx', ['puppeteer', 'browsers', 'install', 'chrome'], {
      ...options,
      shell: process.platform === 'win32',
    });
  }
}

export function ensureBrowser() {
  if (!findBrowser()) installBrowser();
  const found = findBrowser();
  if (!found) throw new Error('No browser could be installed. Set PUPPETEER_EXECUTABLE_PATH to a Chromium.');
  return found;
}

/** On the software GPU, unless `gpu` is set. BROWSER_ARGS adds flags, separated by spaces. */
export function launchBrowser({ gpu = false } = {}) {
  return puppeteer.launch({
    executablePath: ensureBrowser(),
    protocolTimeout: 600_000,
    args: [
      ...(gpu
        ? ['--enable-gpu', '--ignore-gpu-blocklist']
        : ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']),
      ...(isRoot ? ['--no-sandbox'] : []),
      '--js-flags=--expose-gc',
      '--enable-precise-memory-info',
      '--disable-quic',
      '--disable-component-update',
      ...(process.env.BROWSER_ARGS?.split(' ') ?? []),
    ],
  });
}
