// The card table: draws a step where layout.js says.

const GAP = -1;
const EDGES = 3; // So many covered cards show their edges.
const RAISED = 10000; // Above any other card.
const MARKS = [
  ["highlight", "marked", "looked at"],
  ["matching", "matching", "matching"],
  ["leaving", "leaving", "about to go"],
];
const markedIn = (step) => new Set(MARKS.flatMap(([mark]) => step[mark] ?? []));
const colourOf = (player) => `var(--player${player % 6})`;

// A pile's cards, place by place. Each place has its top card, and then any that it covers.
function placesOf(cards, step) {
  const places = [];
  for (const number of cards) {
    if (step.covered?.includes(number) && places.length) places.at(-1).push(number);
    else places.push([number]);
  }
  return places;
}

class CardTable {
  constructor(element, game, steps) {
    this.element = element;
    this.window = element.querySelector("#window");
    this.felt = element.querySelector("#felt");
    this.game = game;
    this.piles = game.piles.map((pile, index) => this.addPile(pile, index, steps));
    if (!game.piles.length) add(this.felt, "p", "", "This game puts no pile on view with table.show.");

    // The coin and the sign stand just before the first row, or else after the last pile.
    this.coin = steps.some((step) => step.coin) && this.addThing("coin", 1.15);
    this.sign = steps.some((step) => step.label) && this.addThing("sign", 1.5);
    const row = this.piles.findIndex((pile) => pile.look === "row" && pile.player === null);
    this.things = [...this.piles];
    this.things.splice(row < 0 ? this.piles.length : row, 0, ...[this.coin, this.sign].filter(Boolean));

    this.cards = game.cards.map((face) => drawCard(this.felt, face));
    for (const card of this.cards) [card.depth, card.whose] = [add(card, "span", "depth"), add(card, "div", "whose")];
    const outcome = game.outcome[0][1];
    this.winner = game.players.indexOf(outcome);
    this.ribbon = add(this.felt, "div", "", `★ ${outcome}${this.winner < 0 ? "" : " wins"} ★`);
    this.ribbon.id = "ribbon";
    for (const [mark, className, meaning] of MARKS) {
      if (!steps.some((step) => step[mark])) continue;
      const key = add(element.querySelector("#legend"), "span");
      add(key, "i", className);
      key.append(meaning);
    }
  }

  addThing(id, wide) {
    const element = add(this.felt, "div");
    element.id = id;
    return { element, wide };
  }

  addPile(pile, index, steps) {
    const element = add(this.felt, "div", `pile ${pile.look === "pile" ? "face-up" : pile.look}`);
    const slot = add(element, "div", "slot");
    const label = add(element, "div", "label");
    const seat = pile.player !== null;
    if (seat) add(label, "span", "player", pile.player + 1).style.background = colourOf(pile.player);
    label.append(pile.label);
    if (seat && index === this.game.piles.findIndex((each) => each.player === pile.player)) add(element, "div", "stamp", "out");
    const count = pile.look === "row" ? add(label, "span") : add(element, "span", "count");

    let [longest, open, gapped, noun] = [1, 3, false, "card"];
    for (const step of steps) {
      const { length } = step.covered ? placesOf(step.piles[index], step) : step.piles[index];
      longest = Math.max(longest, length);
      if (length < step.piles[index].length) noun = "pile";
      if (pile.look !== "row") continue;
      const marked = markedIn(step);
      gapped ||= step.piles[index].includes(GAP);
      open = Math.max(open, Math.min(6, step.piles[index].filter((card) => marked.has(card)).length));
    }
    const worn = Boolean(pile.at) && pile.look === "stack" && pile.label.length <= 2 && !seat;
    element.classList.toggle("worn", worn);
    return { ...pile, element, slot, label, count, longest, open, gapped, noun, worn };
  }

  // Lays the table out for its size. Is that size comfortable?
  measure() {
    for (const pile of this.piles) {
      if (pile.look === "row") pile.count.textContent = ` · ${counted(pile.longest, pile.noun)}`;
      pile.label.style.cssText = "font-size: 100px; max-width: none"; // To learn its length in ems.
      pile.ems = 0.2 + pile.label.offsetWidth / 100;
      pile.label.style.cssText = "";
    }
    this.felt.style.minHeight = "";
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const { boxes, sizes, needed } = layOut(this.things, this.felt.clientWidth, this.felt.clientHeight, rem);
    this.sizes = sizes;
    this.felt.style.minHeight = `${Math.floor(needed)}px`;
    for (const name of ["card", "type", "label"]) this.element.style.setProperty(`--${name}`, `${sizes[name]}px`);
    this.element.classList.toggle("tiny", sizes.card < 60);
    for (const box of boxes) {
      if (!box.thing.look) {
        box.height = box.thing === this.coin ? box.width : sizes.tall * 0.7;
        box.y += sizes.label + (sizes.tall - box.height) / 2;
      }
      box.thing.box = box;
      const { x: left, y: top, width, height } = box;
      for (const [name, length] of Object.entries({ left, top, width, height })) {
        box.thing.element.style[name] = `${length}px`;
      }
    }
    // Every hand is fanned alike, so that a longer one looks longer.
    const hands = this.piles.filter((pile) => pile.look === "hand");
    const most = Math.max(2, ...hands.map((pile) => pile.longest));
    this.fanned = Math.min(sizes.card * FANNED, ...hands.map(({ box }) => (box.width - sizes.card) / (most - 1)));
    return sizes.squeeze >= 0.5 && this.window.scrollHeight <= this.window.clientHeight;
  }

  // On a table that is taller than the screen, the pile that the step is about is scrolled to.
  follow(step) {
    const marked = markedIn(step);
    const pile = this.piles.find((_, index) => step.piles[index].some((card) => marked.has(card))) ?? this.piles[step.pile];
    if (!pile) return;
    const [{ top, bottom }, window] = [pile.element, this.window].map((each) => each.getBoundingClientRect());
    this.window.scrollTop += Math.max(bottom - window.bottom + this.sizes.gap, Math.min(0, top - window.top));
  }

  // Where each of a pile's cards lies. They are given from the bottom up, or from the left.
  spots(pile, cards, marked) {
    const { card, tall, gap, label } = this.sizes;
    const { x, width, perLine } = pile.box;
    const y = pile.box.y + (pile.worn ? 0 : label);
    if (pile.look === "stack" || pile.look === "pile") {
      const lean = (place) => (Math.min(place, 20) * card) / 400;
      return cards.map((_, place) => [x + lean(place), y - lean(place)]);
    }
    const room = Math.max(0, width - card);
    const widest = pile.look === "row" ? card * OPEN : this.fanned;
    const open = cards.map((number) => marked.has(number) && !pile.gapped); // Places stay put.
    const spots = [];
    for (let line = 0; spots.length < cards.length; line++) {
      // Marked cards that lie together go on to the next line together.
      const full = Math.min(cards.length, (line + 1) * perLine);
      const run = open[full] ? open.lastIndexOf(false, full) + 1 : full;
      const end = run > full - perLine / 2 ? run : full;
      const alongs = spread(open.slice(spots.length, end), room, card, widest);
      spots.push(...alongs.map((along) => [x + along, y + line * (tall + gap)]));
    }
    return spots;
  }

  show(step, isLast) {
    const [marked, laid, unplaced] = [markedIn(step), new Map(step.laid), new Set(this.cards)];
    const won = isLast && this.game.verdict === "win";
    this.piles.forEach((pile, index) => {
      const places = placesOf(pile.look === "row" ? step.piles[index] : [...step.piles[index]].reverse(), step);
      const tops = places.map(([top]) => top);
      const size = tops.filter((number) => number !== GAP).length;
      const spots = this.spots(pile, tops, marked);
      const isOut = step.out?.includes(pile.player) ?? false;
      pile.count.textContent = pile.look === "row" ? ` · ${counted(size, pile.noun)}` : size;
      pile.element.classList.toggle("pointed", step.pile === index);
      pile.element.classList.toggle("winner", won && pile.player === this.winner);
      pile.element.classList.toggle("out", isOut);
      pile.slot.querySelectorAll(".gap").forEach((gap) => gap.remove());
      places.forEach((cards, place) => {
        const [x, y] = spots[place];
        if (cards[0] === GAP) {
          add(pile.slot, "div", "gap").style.translate = `${x - spots[0][0]}px ${y - spots[0][1]}px`;
          return;
        }
        cards.forEach((number, under) => {
          const card = this.cards[number];
          const hidden = pile.look === "stack" || pile.look === "hand";
          const apart = pile.look === "pile" && step.matching?.includes(number);
          const lower = Math.min(under, EDGES);
          card.style.transform = `translate(${x}px, ${y + (lower * this.sizes.gap) / 4}px)${apart ? " rotate(-7deg)" : ""}`;
          card.style.zIndex = (EDGES + 1) * (place + 1) - lower + (marked.has(number) && pile.look !== "row" ? RAISED : 0);
          card.classList.toggle("fanned", pile.look === "hand");
          card.classList.toggle("down", step.down?.includes(number) || (hidden && !marked.has(number)));
          card.classList.toggle("out", isOut);
          for (const [mark, className] of MARKS) card.classList.toggle(className, step[mark]?.includes(number) ?? false);
          card.depth.textContent = !under && cards.length > 1 ? cards.length : "";
          this.showWhose(card, laid.get(number));
          card.hidden = false;
          unplaced.delete(card);
        });
      });
    });
    for (const card of unplaced) card.hidden = true;
    if (this.coin) this.showCoin(step);
    if (this.sign) this.showSign(step);
    this.follow(step);

    // A win gets a ribbon, in a row where it hides no card.
    const empty = this.piles.find((pile, i) => pile.look === "row" && step.piles[i].every((number) => number === GAP));
    this.element.classList.toggle("win", won);
    this.ribbon.hidden = !(won && empty);
    if (won) empty?.slot.append(this.ribbon);
  }

  showWhose({ whose }, player) {
    whose.hidden = player === undefined;
    if (whose.hidden) return;
    whose.style.background = colourOf(player);
    whose.textContent = player + 1;
    add(whose, "span", "", ` ${this.game.players[player]}`);
  }

  showCoin(step) {
    const { element } = this.coin;
    element.textContent = step.coin || "coin";
    element.classList.toggle("flipped", Boolean(step.coin));
  }

  showSign(step) {
    const { element, box } = this.sign;
    const letters = Math.max(6, [...(step.label ?? "")].length);
    element.textContent = step.label ?? "";
    element.style.fontSize = `${Math.max(12, (1.4 * box.width) / Math.min(letters, 2.2 * Math.sqrt(letters) + 1))}px`;
    element.classList.toggle("hit", Boolean(step.matching));
  }
}
