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

/** One more, by which the page's heading tells a new edition. */
export const spareSector = 'sector{texturefloor="FLOOR4_8";textureceiling="CEIL3_5";}';

/**
 * The middle of a room.
 * @param {number} sector
 * @returns {[number, number]}
 */
export function middleOf(sector) {
  return [(rooms[sector][0] + 0.5) * side, (rooms[sector][1] + 0.5) * side];
}

/**
 * How a level differs from the usual one.
 * @typedef {object} Variation
 * @property {number} [ceiling]
 * @property {string} [more] Further blocks.
 * @property {Record<string, string>} [lines] Fields for the line between two rooms, as in "0 1".
 * @property {Record<number, string>} [sectors] Fields in place of a room's floor and tag.
 */

/** @param {Variation} variation */
function textmap({ ceiling = 128, more = "", lines = {}, sectors = {} }) {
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
    const own = sectors[sector] ?? `heightfloor=${sector === 8 ? -16 : 0};id=${tag};`;
    blocks.push(
      `sector{${own}heightceiling=${ceiling};texturefloor="${flat}";textureceiling="CEIL3_5";}`,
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
        `linedef{v1=${corners[i]};v2=${corners[(i + 1) % 4]};sidefront=${front};${back}${{ ...specials, ...lines }[`${sector} ${other}`] ?? ""}}`,
      );
    });
  });
  return Buffer.from([...blocks, more].join("\n"));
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

const none = Buffer.alloc(0);

/**
 * A WAD with the level three times: as MAP01, under a name that looks like markup, and as MAP07.
 * @param {Variation} variation
 */
export function makeWad(variation = {}) {
  return wadOf(
    ["MAP01", hostileLevel, "MAP07"].flatMap((name) =>
      Object.entries({ [name]: none, TEXTMAP: textmap(variation), REJECT: reject(), ENDMAP: none }),
    ),
  );
}

/**
 * A hall of 40 slices, of which all but the first have one tag, with a line that raises them, 600
 * teleporters to nowhere, and a table that hides each slice from all but its neighbours.
 */
export function makeLongWad() {
  const count = 40;
  const blocks = ['namespace="doom";', "thing{x=32;y=64;type=1;single=true;skill3=true;}"];
  const table = Buffer.alloc(count ** 2 / 8);
  let sides = 0;
  const side = (/** @type {number} */ sector) => {
    blocks.push(`sidedef{sector=${sector};texturemiddle="STARTAN3";}`);
    return sides++;
  };
  const line = (/** @type {number[]} */ [v1, v2, front, back], fields = "") => {
    const behind = back === undefined ? "" : `sideback=${side(back)};twosided=true;`;
    blocks.push(`linedef{v1=${v1};v2=${v2};sidefront=${side(front)};${behind}${fields}}`);
  };
  for (let i = 0; i <= count; i++)
    blocks.push(`vertex{x=${64 * i};y=0;}vertex{x=${64 * i};y=128;}`);
  for (let i = 0; i < count; i++) {
    blocks.push(
      `sector{heightfloor=0;heightceiling=128;texturefloor="A";textureceiling="A";id=${Math.min(i, 1)};}`,
    );
    line([2 * i + 1, 2 * i + 3, i]);
    line([2 * i + 2, 2 * i, i]);
    line(
      i === 0 ? [0, 1, 0] : [2 * i, 2 * i + 1, i, i - 1],
      i === 1 ? "special=58;id=1;arg0=1;" : "",
    );
    for (let j = 0, bit = i * count; j < count; j++, bit++)
      if (Math.abs(i - j) > 1) table[bit >> 3] |= 1 << (bit & 7);
  }
  line([2 * count + 1, 2 * count, count - 1]);
  for (let i = 0; i < 600; i++) {
    blocks.push(`vertex{x=${8 + 4 * i};y=8;}vertex{x=${8 + 4 * i};y=12;}`);
    const first = 2 * count + 2 + 2 * i;
    const slice = Math.floor((8 + 4 * i) / 64);
    line([first, first + 1, slice, slice], `special=38;id=${100 + i};arg0=${100 + i};`);
  }
  const TEXTMAP = Buffer.from(blocks.join("\n"));
  return wadOf(Object.entries({ MAP01: none, TEXTMAP, REJECT: table, ENDMAP: none }));
}

/** A Dark Forces level of one square room. */
export function makeLev(side = 32) {
  const walls = [0, 1, 2, 3].map(
    (i) =>
      `WALL LEFT: ${i} RIGHT: ${(i + 1) % 4} MID: 0 0 0 0 TOP: 0 0 0 0 BOT: 0 0 0 0 SIGN: -1 0 0 ADJOIN: -1 MIRROR: -1 WALK: -1 FLAGS: 0 0 0 LIGHT: 0`,
  );
  return `LEV 2.1
LEVELNAME SECBASE
PALETTE SECBASE.PAL
MUSIC NONE.GMD
PARALLAX 1024 1024
TEXTURES 1
TEXTURE: WALL.BM
NUMSECTORS 1
SECTOR 0
NAME
AMBIENT 20
FLOOR TEXTURE 0 0 0 0
FLOOR ALTITUDE 0
CEILING TEXTURE 0 0 0 0
CEILING ALTITUDE -16
SECOND ALTITUDE 0
FLAGS 0 0 0
LAYER 0
VERTICES 4
X: 0 Z: 0
X: 0 Z: ${side}
X: ${side} Z: ${side}
X: ${side} Z: 0
WALLS 4
${walls.join("\n")}
`;
}

/** @param {[string, Buffer][]} lumps */
function wadOf(lumps) {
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
