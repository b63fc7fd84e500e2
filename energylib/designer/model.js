// surrogate.predict, predict_months and designer.materials for one house.
const designerModel = (() => {
  const { weights, envelopes, materials, start } = designerData;
  const { sum, measure } = designerStoreys;
  const mapValues = (object, change) =>
    Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));

  // The designer's envelope runs on below Python's, from 0 (standard) to −1 (old).
  function uValues(envelope) {
    const end = envelope < 0 ? envelopes.old : envelopes.passive;
    return mapValues(envelopes.standard, (u, part) => u + Math.abs(envelope) * (end[part] - u));
  }

  // A term is a product of named factors, as in "root*blinds".
  const parsed = (terms) => Object.entries(terms).map(([term, weight]) => [term.split("*"), weight]);
  const [corrections, margins] = [weights.correction, weights.margin].map((table) => mapValues(table, parsed));
  const weigh = (terms, value) =>
    sum(terms.map(([factors, weight]) => factors.reduce((product, name) => product * value(name), weight)));

  function corrected(month, inputs, energy) {
    const own = month[energy];
    const sizes = { own, root: Math.sqrt(own), active: own / (own + 1) };
    return Math.max(own + weigh(corrections[energy], (name) => sizes[name] ?? inputs[name] ?? sizes.active * month[name]), 0);
  }

  function margin(months, balance, inputs, energy) {
    const terms = {
      one: 1,
      size: Math.log(sum(months) + 0.05),
      spread: Math.log(sum(months.map(Math.sqrt)) + 0.1),
      sun: Math.log(sum(balance.map((month) => month.sun))),
      wall: Math.log(inputs.wall_u),
      air: inputs.air_heat,
    };
    return Math.exp(weigh(margins[energy], (name) => terms[name]));
  }

  function amounts(storeys, u, window_ratio) {
    const area = (name) => sum(storeys.map((storey) => storey[name]));
    const thickness = mapValues(u, (value) => materials.conductivity * Math.max(1 / value - materials.bare, 0));
    const glass_m2 = window_ratio * sum(storeys.map((storey) => storey.sides[0]));
    const insulation_m3 =
      thickness.wall * (area("wall") - glass_m2) + thickness.roof * area("roof") + thickness.floor * (area("ground") + area("arcade"));
    return { insulation_m3, glass_m2 };
  }

  const measured = new Map();

  // `months`, `year` and `intervals` are in kWh. `energy` and `cost` are for a m² of floor.
  function estimate(design, climate) {
    if (!measured.has(design.cells)) measured.set(design.cells, measure(designerRules.cellsOf(design.cells)));
    const [storeys, u] = [measured.get(design.cells), uValues(design.envelope)];
    const inputs = { ...start, ...design, air_heat: climate.air_heat };
    for (const [part, value] of Object.entries(u)) inputs[`${part}_u`] = value;
    const balance = designerBalance.year(storeys, inputs, climate);
    const floor_m2 = sum(storeys.map((storey) => storey.floor));
    const months = mapValues(balance[0], (_, name) =>
      balance.map((month) => floor_m2 * (name in corrections ? corrected(month, inputs, name) : month[name])),
    );
    const energies = mapValues(corrections, (_, energy) => sum(months[energy]));
    const intervals = mapValues(energies, (kwh, energy) => {
      const half = floor_m2 * margin(months[energy].map((n) => n / floor_m2), balance, inputs, energy);
      return [Math.max(kwh - half, 0), kwh + half];
    });
    const year = { ...energies, total_kwh: sum(Object.values(energies)), ...amounts(storeys, u, design.window_ratio) };
    const dollars = sum(Object.entries(materials.prices).map(([name, price]) => price * year[name]));
    return { months, year, intervals, floor_m2, energy: year.total_kwh / floor_m2, cost: dollars / floor_m2 };
  }

  return { uValues, estimate };
})();
