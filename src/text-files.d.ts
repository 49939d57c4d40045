// The bundler inlines these files as text.
declare module '*.yaml' {
  const text: string;
  export default text;
}

declare module '*.txt' {
  const text: string;
  export default text;
}

// These two need `with { type: 'text' }` on the import.
declare module '*.css' {
  const text: string;
  export default text;
}

declare module '*.browser.js' {
  const text: string;
  export default text;
}
