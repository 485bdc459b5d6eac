// Finds or installs the browser that the tests drive, and says how to launch it.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Browser, detectBrowserPlatform, getInstalledBrowsers, install, resolveBuildId } from '@puppeteer/browsers';

const cacheDir = join(import.meta.dirname, '../node_modules/.cache/browsers');
const isRoot = process.getuid?.() === 0;
const inFolders = (folders, names) => folders.flatMap((folder) => names.map((name) => join(folder, name)));
const onPath = (...names) => inFolders((process.env.PATH ?? '').split(delimiter), names);
const onWindows = (file) =>
  inFolders([process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA].filter(Boolean), [
    file,
  ]);

const places = {
  chrome: () => [
    process.env.CHROME_PATH,
    ...onPath('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    '/opt/google/chrome/chrome',
    ...onWindows('Google/Chrome/Application/chrome.exe'),
  ],
  firefox: () => [
    process.env.FIREFOX_PATH,
    ...onPath('firefox', 'firefox-esr'),
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    ...onWindows('Mozilla Firefox/firefox.exe'),
  ],
};
const debianPackages = { chrome: 'chromium', firefox: 'firefox-esr', webkit: 'webkit2gtk-driver xvfb openbox' };

const find = (name) => places[name]().find((file) => file && existsSync(file));

function installPackages(name) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  execSync(`apt-get update -qq && apt-get install -y -qq ${debianPackages[name]}`, { stdio: 'inherit', env });
}

/** Debian's package where we may install one, else the maker's own build, kept in `node_modules`. */
async function installBrowser(name) {
  const cached = (await getInstalledBrowsers({ cacheDir })).find(({ browser }) => browser === name);
  if (cached) return cached.executablePath;
  console.log(`No ${name} found. Installing one…`);
  if (isRoot && existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release')) {
    installPackages(name);
    return find(name);
  }
  const browser = name === 'chrome' ? Browser.CHROME : Browser.FIREFOX;
  const buildId = await resolveBuildId(browser, detectBrowserPlatform(), 'stable');
  return (await install({ browser, buildId, cacheDir })).executablePath;
}

/** WebKitGTK has no headless mode, so it also needs a display, and a window manager to give it the focus. */
function needWebKit() {
  if (['WebKitWebDriver', 'Xvfb', 'openbox'].every((program) => onPath(program).some(existsSync))) return;
  if (!isRoot || !existsSync('/etc/debian_version')) {
    throw new Error(`The WebKit tests need Linux and these packages: apt-get install ${debianPackages.webkit}`);
  }
  console.log('No webkit found. Installing one…');
  installPackages('webkit');
}

const chromeArgs = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-gpu',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
  // Chrome refuses to start as root with its sandbox on.
  ...(isRoot ? ['--no-sandbox'] : []),
];

export const testBrowser = process.env.TEST_BROWSER ?? 'chrome';

/** Launch options for `chrome`, `firefox` or `webkit`. */
export async function launchOptions(name = testBrowser) {
  if (name === 'webkit') {
    needWebKit();
    return { browser: name };
  }
  const executablePath = find(name) ?? (await installBrowser(name));
  return { browser: name, executablePath, headless: true, args: name === 'chrome' ? chromeArgs : [] };
}
