// Compiles each schemas/NAME.schema.json to code, since loading ajv and compiling at run time costs 80 ms a run.
// With --check, writes nothing and fails if a committed validator is out of date.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import standalone from 'ajv/dist/standalone/index.js';

const folderFor = (name) => (name === 'podwright' ? 'project' : 'compile');

function validatorFor(schemaFile) {
  const ajv = new Ajv({
    code: { source: true, esm: true, lines: true },
    allErrors: true,
    verbose: true,
    ownProperties: true,
    allowUnionTypes: true,
    strictRequired: false,
    strictTypes: false,
    // Counting code points would need ajv at run time.
    unicode: false,
    logger: false,
    keywords: ['errorMessage', 'patternErrorMessage', 'markdownDescription'],
  });
  const code = standalone(ajv, ajv.compile(JSON.parse(readFileSync(schemaFile, 'utf8'))));
  if (code.includes('require('))
    throw new Error(`${schemaFile} needs ajv at run time: avoid uniqueItems on structures`);
  const [, entry] = /export default (\w+);/.exec(code);
  return [
    `// Generated from ${schemaFile} by \`npm run generate:validators\`. Do not edit.`,
    '// @ts-nocheck',
    "import type { Validator } from '../../compile/schema-findings.js';",
    code.replace(/^"use strict";\s*export const validate = \w+;\s*export default \w+;\s*/, '').trim(),
    `export default ${entry} as Validator;\n`,
  ].join('\n');
}

for (const file of readdirSync('schemas').filter((name) => name.endsWith('.schema.json'))) {
  const name = file.replace('.schema.json', '');
  const target = `src/${folderFor(name)}/generated/${name}-validator.ts`;
  const code = validatorFor(`schemas/${file}`);
  if (!process.argv.includes('--check')) {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, code);
  } else if (!existsSync(target) || readFileSync(target, 'utf8') !== code) {
    console.error(`${target} is out of date: run npm run generate:validators`);
    process.exitCode = 1;
  }
}
