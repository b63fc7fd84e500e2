// physics.heat_balance for one house, with the same names. `s` is a storey with its inputs, `c` the
// climate and `k` the constants. The numbers come from Python, and a test compares the answers.
const designerBalance = (() => {
  const { days: DAYS, steps: STEPS, films, absorptance, albedo, lamps: LAMPS, sky, block } = designerData;
  const k = designerData.weights.constants;
  const { BLOCK_M2, SIDE_M2, sum } = designerStoreys;
  const { abs, cos, floor, max, min, sin, sqrt } = Math;
  const radians = (degrees) => (degrees * Math.PI) / 180;
  const mean = (values) => sum(values) / values.length;
  const range = (length) => Array.from({ length }, (_, n) => n);
  const byStep = (hourly) => range(STEPS).map((n) => mean(hourly.slice((24 * n) / STEPS, (24 * (n + 1)) / STEPS)));
  const daysOf = (daily, month) => daily.slice(sum(DAYS.slice(0, month)), sum(DAYS.slice(0, month + 1)));

  const outerFilm = (part, wind) => 1 / (k.calm + k[`${part}_wind`] * wind);

  // Each part's W/K from the mass, and its outer film in m²K/W.
  function fabric(s, c, month) {
    const [side, top] = ["wall", "roof"].map((part) => outerFilm(part, c.wind[month]));
    const solid = (part) =>
      1 / (s[`${part}_u`] + s.thermal_bridges_w_per_m2k) - films[part] + (part === "glazing" ? k.inner_glass : k.inner_opaque);
    const loss = {
      wall: (s.wall - s.glass) / (solid("wall") + side) + s.arcade / (solid("floor") + side),
      glass: s.glass / (solid("glazing") + side),
      roof: s.roof / (solid("roof") + top),
      ground: s.ground / (solid("floor") + k.ground),
    };
    return [loss, { wall: side, glass: side, roof: top }];
  }

  // By hour, the light on each part for a unit of beam, and of diffuse.
  function sunshine(s, c, month) {
    const wall = 1 - (k.wall_nook * SIDE_M2 * s.nooks[0]) / s.wall;
    const roof = 1 - (k.roof_nook * BLOCK_M2 * s.nooks[1]) / max(s.roof, 1);
    const ground = albedo / 2;
    const beams = c.altitude[month].map((altitude, hour) => {
      const [level, height] = [cos(radians(altitude)), sin(radians(altitude))];
      const turn = c.azimuth[month][hour] - s.orientation;
      const [ahead, right] = [level * cos(radians(turn)), level * sin(radians(turn))];
      const facing = max(ahead, 0);
      const column = min(floor((turn + 450) / 10) % 36, sky.columns - 1);
      const lit = s.lit[column * sky.rows + floor(altitude / 10)];
      const through = k.beam_gain * lit * facing * (1 - abs(1 - facing) ** k.glancing);
      const onWalls =
        (s.sides[0] - s.glass) * facing + s.sides[2] * (facing - ahead) + s.sides[3] * max(right, 0) + s.sides[1] * max(-right, 0);
      return {
        glass: through + k.diffuse_gain * ground * height,
        wall: (wall * onWalls) / (s.wall - s.glass) + ground * height,
        roof: roof * height,
      };
    });
    const open = sum(s.lit.map((share, patch) => share * sky.view[patch]));
    const diffuse = { glass: k.diffuse_gain * (c.wall_sky[month] * open + ground), wall: wall * c.wall_sky[month] + ground, roof };
    const hourly = (part) => [
      beams.map((beam, hour) => beam[part] * c.beam_profile[month][hour]),
      c.diffuse_profile[month].map((share) => share * diffuse[part]),
    ];
    return { glass: hourly("glass"), wall: hourly("wall"), roof: hourly("roof") };
  }

  // The lamps' watts by step. Each block's are dimmed by its daylight.
  function lamps(s, [beam, diffuse, summer], light) {
    const hourly = range(24).map((hour) => {
      if (hour < LAMPS.from || hour >= LAMPS.until) return 0;
      const [sun, spread] = [beam * light[0][hour], diffuse * light[1][hour]];
      const direct = s.window_ratio * (spread + k.sunbeam * sun);
      const bounced = ((k.bounce * s.glass) / s.inside) * (spread + sun);
      const dimmed = (daylight) => 1 / (1 + daylight ** 2);
      const blocks = [k.own_window, k.next_window, k.far_window].map((share, n) => {
        const daylight = share * direct + bounced;
        return s.windows[n] * ((1 - summer) * dimmed(daylight) + summer * dimmed((1 - s.blinds) * daylight));
      });
      return sum(blocks) * BLOCK_M2 * LAMPS.w_per_m2;
    });
    return byStep(hourly);
  }

  // What stays the same for a storey through a month.
  function prepare(s, c, month) {
    const [[loss, outer], light] = [fabric(s, c, month), sunshine(s, c, month)];
    const means = [c.beam, c.diffuse, c.summer].map((daily) => mean(daysOf(daily, month)));
    const inward = (part) => absorptance * loss[part] * outerFilm(part, c.sunny_wind[month]);
    const soaked = (part) => light[part].map((hourly) => byStep(hourly).map((n) => inward(part) * n));
    const radiated = (part, view) => -loss[part] * outer[part] * view * c.sky_loss[month];
    const pane = k.glass_to_air * loss.glass;
    const conductance = sum(Object.values(loss)) - pane;
    const concrete = s.floor + (s.roof + s.ground + s.arcade) / 2;
    const capacity = ((k.concrete * concrete + k.brick * (s.wall - s.glass)) * STEPS) / 86400;
    const opaque = s.inside - s.glass;
    const fresh = s.floor * c.air_heat * s.ventilation_l_per_s_m2;
    const perAch = (s.floor * c.air_heat * block[2]) / 3.6;
    const shut = pane + fresh + perAch * s.leakage_ach;
    const steady = {
      wall: radiated("wall", k.wall_sky),
      glass: radiated("glass", k.wall_sky),
      roof: radiated("roof", k.roof_sky),
      ground: loss.ground * c.ground_c[month],
    };
    return {
      loss, steady, means, pane, conductance, opaque, shut,
      allSteady: sum(Object.values(steady)),
      glass: light.glass.map(byStep),
      wall: soaked("wall"),
      roof: soaked("roof"),
      lamps: lamps(s, means, light.glass),
      aperture: (s.glass * s.solar_heat_gain_coefficient) / (1 + (k.escape * s.glass) / s.inside),
      recovered: shut - fresh * s.heat_recovery,
      opened: shut + k.airing * perAch * s.airing_ach,
      rate: 1 / (capacity + (conductance + opaque) / 2),
      start: s.mass,
      total: { heating: 0, cooling: 0, sun: 0, mass: 0, air: 0 },
    };
  }

  // Settle a storey's air for one step, and return the watts that flow into its mass.
  function step(s, m, n, out, beam, diffuse, summer) {
    const [low, high] = [s.heating_setpoint_c, s.cooling_setpoint_c];
    const sun = (beam * m.glass[0][n] + diffuse * m.glass[1][n]) * m.aperture * (1 - s.blinds * summer);
    const people = s.floor * s.internal_gains_w_per_m2 + m.lamps[n];
    const film = m.opaque * (k.still_air + k.moving_air * sqrt(abs(s.air - s.mass)));
    const push = 0.6 * people + k.sun_to_air * sun + film * (s.mass - out);
    const snug = out + push / (film + m.recovered);
    const aired = out + push / (film + m.opened);
    const free = out + push / (film + m.shut);
    s.air = free < low ? max(snug, low) : min(free, high, max(aired, (low + high) / 2));
    m.total.heating += max((film + m.recovered) * (low - snug), 0);
    m.total.cooling += max(min((film + m.opened) * (aired - high), (film + m.recovered) * (snug - high)), 0);
    m.total.sun += sun;
    m.total.mass += s.mass;
    m.total.air += s.air;
    const soaked = beam * (m.wall[0][n] + m.roof[0][n]) + diffuse * (m.wall[1][n] + m.roof[1][n]);
    const gain = 0.4 * people + m.allSteady + (1 - k.sun_to_air) * sun + soaked + out * (m.conductance - m.loss.ground);
    return gain - m.conductance * s.mass + film * (s.air - s.mass);
  }

  // A storey's mean watts in the month that has just been stepped through.
  function watts(s, m, steps, outdoors) {
    const [heating, cooling, sun, mass, air] = Object.values(m.total).map((total) => total / steps);
    const through = (part) => m.steady[part] + m.loss[part] * (outdoors - mass);
    const soaked = (part) => m.means[0] * mean(m[part][0]) + m.means[1] * mean(m[part][1]);
    const flows = {
      wall: through("wall") + soaked("wall"),
      glass: through("glass") + m.pane * (mass - air),
      roof: through("roof") + soaked("roof"),
      ground: m.steady.ground - m.loss.ground * mass,
      sun,
      people: s.floor * s.internal_gains_w_per_m2 + mean(m.lamps),
      stored: (m.start - s.mass) / (m.rate * steps),
    };
    const energies = { heating_kwh: heating, cooling_kwh: cooling, lighting_kwh: mean(m.lamps) };
    return { ...flows, air: cooling - heating - sum(Object.values(flows)), ...energies };
  }

  // Each month's energies and flows, in kWh for each m² of floor. A first December lets it settle.
  function year(geometry, inputs, c) {
    const middle = (inputs.heating_setpoint_c + inputs.cooling_setpoint_c) / 2;
    const storeys = geometry.map((s) => {
      const more = { glass: s.sides[0] * inputs.window_ratio, inside: s.wall + 2 * s.floor };
      return { ...s, ...inputs, ...more, mass: middle, air: middle };
    });
    const area = sum(storeys.map((s) => s.floor));
    const months = [11, ...range(12)].map((month) => {
      const ms = storeys.map((s) => prepare(s, c, month));
      const between = ms.slice(1).map((above, z) => 1 / (1 / (k.slab * storeys[z].slab) + ms[z].rate + above.rate));
      const [outdoors, beam, diffuse, summer] = [c.air_c, c.beam, c.diffuse, c.summer].map((daily) => daysOf(daily, month));
      outdoors.forEach((temperatures, day) => {
        temperatures.forEach((out, n) => {
          const flows = storeys.map((s, z) => step(s, ms[z], n, out, beam[day], diffuse[day], summer[day]));
          between.forEach((conductance, z) => {
            const upward = conductance * (storeys[z].mass - storeys[z + 1].mass);
            flows[z] -= upward;
            flows[z + 1] += upward;
          });
          storeys.forEach((s, z) => (s.mass += ms[z].rate * flows[z]));
        });
      });
      const each = storeys.map((s, z) => watts(s, ms[z], DAYS[month] * STEPS, mean(outdoors.map(mean))));
      const kwh = (name) => (sum(each.map((storey) => storey[name])) * DAYS[month] * 24) / 1000 / area;
      return Object.fromEntries(Object.keys(each[0]).map((name) => [name, kwh(name)]));
    });
    return months.slice(1);
  }

  return { year };
})();
