import { parseTemplate, type TemplateWorld, type Value } from '../template/template.js';

export { TemplateError } from '../template/template.js';

/**
 * Renders a Go `text/template` with Sprig's functions, as a provisioner is rendered.
 *
 * `data` is plain data: a whole number is an `int` and any other a `float64`. As in Go, `set`, `unset` and `merge`
 * change the maps that they are given. Templates can read the clock and this process's environment.
 *
 * @throws {TemplateError} if the template cannot be parsed or rendered.
 */
export function renderTemplate(text: string, data?: unknown): string {
  return parseTemplate(text).render(data as Value, THIS_PROCESS);
}

const THIS_PROCESS: TemplateWorld = {
  now: () => new Date(),
  env: (name) => (Object.hasOwn(process.env, name) ? process.env[name] : undefined),
  get timeZone() {
    return new Intl.DateTimeFormat().resolvedOptions().timeZone;
  },
};
