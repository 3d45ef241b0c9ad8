// A level whose answers are known. Each room is 256 units square:
//
//     6 7 8
//     5
//     0 1 2 3 4
//
// Walking from 0 to 1 builds stairs in 2, 3 and 4. Walking from 5 to 6 raises 8 and gives it the
// flat of 5. The line from 6 to 7 names a tag that no sector has.

const side = 256;
const rooms = [
  [0, 0],
  [1, 0],
  [2, 0],
  [3, 0],
  [4, 0],
  [0, 1],
  [0, 2],
  [1, 2],
  [2, 2],
];
/** @type {Record<string, string>} */
const specials = {
  "0 1": "special=8;id=1;arg0=1;",
  "5 6": "special=22;id=2;arg0=2;",
  "6 7": "special=38;id=99;arg0=99;",
};

export const hostileLevel = "<I>X</I>";
export const hostileFlat = "</script><img src=x onerror=alert(1)>";

/**
 * The middle of a room.
 * @param {number} sector
 * @returns {[number, number]}
 */
export function middleOf(sector) {
  return [(rooms[sector][0] + 0.5) * side, (rooms[sector][1] + 0.5) * side];
}

function textmap() {
  const blocks = ['namespace="doom";', "thing{x=128;y=128;type=1;single=true;skill3=true;}"];
  let sides = 0;
  const addSide = (/** @type {number} */ sector, /** @type {string} */ middle) => {
    blocks.push(
      `sidedef{sector=${sector};texturetop="STARTAN3";texturebottom="STARTAN3";texturemiddle="${middle}";}`,
    );
    return sides++;
  };
  for (let i = 0; i < 6 * 4; i++)
    blocks.push(`vertex{x=${(i % 6) * side};y=${Math.floor(i / 6) * side};}`);
  rooms.forEach(([x, y], sector) => {
    const flat = sector === 5 ? hostileFlat : "FLOOR4_8";
    const tag = { 2: 1, 8: 2 }[sector] ?? 0;
    blocks.push(
      `sector{heightfloor=${sector === 8 ? -16 : 0};heightceiling=128;texturefloor="${flat}";textureceiling="CEIL3_5";id=${tag};}`,
    );
    const corners = [0, 6, 7, 1].map((offset) => y * 6 + x + offset);
    [
      [-1, 0],
      [0, 1],
      [1, 0],
      [0, -1],
    ].forEach(([east, north], i) => {
      const other = rooms.findIndex((room) => room[0] === x + east && room[1] === y + north);
      if (other >= 0 && other < sector) return;
      const front = addSide(sector, other < 0 ? "STARTAN3" : "-");
      const back = other < 0 ? "blocking=true;" : `sideback=${addSide(other, "-")};twosided=true;`;
      blocks.push(
        `linedef{v1=${corners[i]};v2=${corners[(i + 1) % 4]};sidefront=${front};${back}${specials[`${sector} ${other}`] ?? ""}}`,
      );
    });
  });
  return Buffer.from(blocks.join("\n"));
}

/** Hides 6 and 0 from each other, a blind spot; and 0 from 4 alone, an effect. */
function reject() {
  const table = Buffer.alloc(Math.ceil(rooms.length ** 2 / 8));
  for (const [looker, target] of [
    [0, 6],
    [6, 0],
    [4, 0],
  ]) {
    const bit = looker * rooms.length + target;
    table[bit >> 3] |= 1 << (bit & 7);
  }
  return table;
}

/** A WAD with the level twice: as MAP01, and under a name that looks like markup. */
export function makeWad() {
  const none = Buffer.alloc(0);
  const lumps = ["MAP01", hostileLevel].flatMap((name) =>
    Object.entries({ [name]: none, TEXTMAP: textmap(), REJECT: reject(), ENDMAP: none }),
  );
  const header = Buffer.from("PWAD\0\0\0\0\0\0\0\0");
  let offset = header.length;
  const directory = lumps.map(([name, data]) => {
    const entry = Buffer.alloc(16);
    entry.writeUInt32LE(offset, 0);
    entry.writeUInt32LE(data.length, 4);
    entry.write(name, 8);
    offset += data.length;
    return entry;
  });
  header.writeUInt32LE(lumps.length, 4);
  header.writeUInt32LE(offset, 8);
  return Buffer.concat([header, ...lumps.map(([, data]) => data), ...directory]);
}
