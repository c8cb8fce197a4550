/** A data file that the build has embedded as text. */
declare module '*?raw' {
  const text: string;
  export default text;
}
