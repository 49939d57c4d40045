// The bundler inlines these files as text.
declare module '*.yaml' {
  const text: string;
  export default text;
}

declare module '*.txt' {
  const text: string;
  export default text;
}
