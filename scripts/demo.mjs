// `npm start`: takes the example service through generate, check and rehearse, first plain and then hardened.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../dist/cli.cjs', import.meta.url));
const EXAMPLE = fileURLToPath(new URL('../examples/production', import.meta.url));

function podwright(...args) {
  console.log(`\n$ podwright ${args.join(' ')}`);
  const { status } = spawnSync(process.execPath, [CLI, ...args], { cwd: EXAMPLE, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

console.log('In examples/production: a service as a developer first writes it.');
podwright('init', '--no-sample');
podwright('generate', 'plain.yaml');
podwright('rehearse');

console.log('\nThe same service, once it asks for an autoscaler, a budget, a spread and a security context.');
podwright('generate', 'score.yaml');
podwright('check', '--pod-security', 'restricted');
podwright('rehearse', '--report', 'report.html');
