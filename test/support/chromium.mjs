import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export function launchChromium() {
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find((file) => existsSync(file));
  if (!executablePath) throw new Error('there is no chromium on PATH: install it, as with "apt-get install chromium"');
  return chromium.launch({ executablePath, args: ['--disable-background-networking'] });
}
