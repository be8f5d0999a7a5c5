/** A file that the page holds, gzipped and in base 64. @param {string} text @param {string} type */
export function unpack(text, type = "") {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  const body = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}
