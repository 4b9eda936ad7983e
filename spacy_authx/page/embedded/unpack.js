/** JSON that is gzipped, in base64. */
export function unpack(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = binary.charCodeAt(n);
  const unzipped = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unzipped).json();
}

const AT_ONCE = 64;

/** Maps the items by what their pack holds. Each pack is opened once, and few are open at a time. */
export async function mapUnpacked(items, packOf, map) {
  const groups = [...Map.groupBy(items.keys(), (n) => packOf(items[n]))];
  const mapped = new Array(items.length);
  async function open([pack, numbers]) {
    const content = pack && (await unpack(pack));
    for (const n of numbers) mapped[n] = map(items[n], content);
  }
  for (let first = 0; first < groups.length; first += AT_ONCE) {
    await Promise.all(groups.slice(first, first + AT_ONCE).map(open));
  }
  return mapped;
}
