anfis:
  - section: Four rules by hand
    holds:
      - round(np.average(consequents, weights=strengths), 1) == 24.0 and np.isclose(strengths.sum(), 1)
  - section: Learning the rules
    holds:
      - np.allclose(four.rules()["constant"], by_hand, atol=1e-4)
      - by_hand[0] < by_hand[1] < by_hand[3] and by_hand[0] < by_hand[2] < by_hand[3]
      - np.allclose(one_epoch.predict(X_rest[two]), refitted, atol=1e-4)
      - one_epoch.learning_curve_[1] < np.sqrt(error(start))
      - np.allclose([gradient[:, 0, 0], gradient[:, 1, 2]], 0, atol=1e-4)
  - section: The paper's model
    setup: |
      curve, bare = anfis.learning_curve_, X["glazing_area"] == 0
      rise = y.groupby(X["glazing_area"]).mean().diff().dropna()
      bare_mse = [np.mean((y[bare] - m.predict(X[bare])) ** 2) for m in (before, anfis)]
    holds:
      - abs(anfis.predict(building)[0] - y[300]) < 1
      - four.learning_curve_[0] > 7
      - curve[0] < 1 and 0.2 < 1 - curve.min() / curve[0] < 0.33
      - abs(anfis.memberships_.loc[("glazing_distribution", "medium"), "peak"] - 1) < 0.25
      - ((X["glazing_distribution"] == 0) == bare).all()
      - rise.iloc[0] > 2 * rise.iloc[1:].max() and bare_mse[1] < bare_mse[0] / 3
  - section: Reading the guide
    holds:
      - strongest["consequent"].iloc[0] > y[300] + 10
      - rules["consequent"].min() < 0 and (rules["support"] == 0).mean() > 0.5
      - rules.loc[("high", "high"), "support"].max() == 0
      - np.allclose(rules.loc[rules["support"] == 0, "consequent"], y_rest.mean())
      - (surface[-1] > surface[0]).all() and abs(across[surface[5].argmin()] - 0.82) < 0.04
  - section: Beside the published scores
    setup: |
      fifty, none = (ours.xs(name, level=1)[["mse", "mae"]] for name in models)
      theirs = published.xs("ANFIS", level=1).loc[fifty.index]
      squared = (points[0]["actual"] - points[0]["predicted"]) ** 2
      spoilers, bare = squared.nlargest(3).index, X["glazing_area"] == 0
    holds:
      - ((fifty < theirs[fifty.columns]) & (theirs[fifty.columns] < none)).all(axis=None)
      - all(((theirs[e] - fifty[e]) / theirs[e + "_sd"])["cooling_load"] < 1 for e in fifty)
      - squared[spoilers].sum() > 0.75 * squared.sum()
      - bare[spoilers].all() and shape[spoilers].nunique() == 1
      - (bare & (shape == shape[spoilers[0]]))[squared.index].sum() == 3
  - section: Two tests
    paper: nebot2013
    setup: |
      unseen = two_tests.query("test == 'new shape' and name == 'ANFIS'").groupby("target")
      pair = mse.loc[["ANFIS", "Random forest"]].set_axis(["ANFIS", "forest"])
    claims:
      - what: ANFIS, MSE for heating (Table 1)
        published: =published.loc[("heating_load", "ANFIS"), "mse"]
        sd: =published.loc[("heating_load", "ANFIS"), "mse_sd"]
        ours: ours.loc[("heating_load", "ANFIS"), "mse"]
        unseen: unseen["mse"].mean()["heating_load"]
        note: >-
          Our error is the lower. With untrained triangles it is
          {ours.loc[("heating_load", "ANFIS, 0 epochs"), "mse"]:.2f}, and the paper gives no step size.
        verdict: differs
      - what: ANFIS, MAE for heating (Table 2)
        published: =published.loc[("heating_load", "ANFIS"), "mae"]
        sd: =published.loc[("heating_load", "ANFIS"), "mae_sd"]
        ours: ours.loc[("heating_load", "ANFIS"), "mae"]
        unseen: unseen["mae"].mean()["heating_load"]
        note: >-
          Our error is the lower. With untrained triangles it is
          {ours.loc[("heating_load", "ANFIS, 0 epochs"), "mae"]:.2f}, and the paper gives no step size.
        verdict: differs
      - what: ANFIS, MSE for cooling (Table 1)
        published: =published.loc[("cooling_load", "ANFIS"), "mse"]
        sd: =published.loc[("cooling_load", "ANFIS"), "mse_sd"]
        ours: ours.loc[("cooling_load", "ANFIS"), "mse"]
        unseen: unseen["mse"].mean()["cooling_load"]
        verdict: reproduced
      - what: ANFIS, MAE for cooling (Table 2)
        published: =published.loc[("cooling_load", "ANFIS"), "mae"]
        sd: =published.loc[("cooling_load", "ANFIS"), "mae_sd"]
        ours: ours.loc[("cooling_load", "ANFIS"), "mae"]
        unseen: unseen["mae"].mean()["cooling_load"]
        verdict: reproduced
      - what: Lower MSE for heating, ANFIS or a random forest
        published: ANFIS
        ours: pair["heating_load", "random folds"].idxmin()
        unseen: pair["heating_load", "new shape"].idxmin()
        note: >-
          On the first shuffle, ANFIS scores {pair["heating_load", "random folds"]["ANFIS"]:.2f}
          and our forest {pair["heating_load", "random folds"]["forest"]:.2f}.
        verdict: differs
      - what: Lower MSE for cooling, ANFIS or a random forest
        published: ANFIS
        ours: pair["cooling_load", "random folds"].idxmin()
        unseen: pair["cooling_load", "new shape"].idxmin()
        note: >-
          On the first shuffle, ANFIS scores {pair["cooling_load", "random folds"]["ANFIS"]:.2f}
          and our forest {pair["cooling_load", "random folds"]["forest"]:.2f}.
        verdict: differs
  - section: A shape with no rules
    setup: |
      known, new = mse["heating_load", "random folds"], mse["heating_load", "new shape"]
      cooling = mse["cooling_load", "random folds"]
      close = cooling[["ANFIS", "Random forest", "Lookup table"]]
      mae = new_shape.pivot_table("mae", "shape", "name")
    holds:
      - known[["Gradient boosting", "Random forest", "Lookup table"]].max() < known["ANFIS"]
      - cooling.idxmin() == "Gradient boosting" and close.max() < 1.2 * close.min()
      - new["ANFIS"] > 2 * new["Least squares"] and new["ANFIS, 0 epochs"] > new["Mean"]
      - (mae.loc[6:10, "ANFIS"] < mae.loc[6:10, "Least squares"]).all()
      - set((mae["ANFIS"] - mae["Least squares"]).nlargest(3).index) == {2, 3, 5}
  - section: Exercises
    holds:
      - 0.5 < (mse.iloc[1, 0] - bend_mse) / (mse.iloc[1, 0] - mse.iloc[0, 0]) < 1
      - small_mse < mse["heating_load", "new shape"].min()
      - by_hand.min() < my_consequents.min() and my_consequents.max() < by_hand.max()

bills:
  - section: Did the insulation work?
    holds:
      - means.Temp["After"] < means.Temp["Before"]
      - walls_saved > 1 - means.Gas["After"] / means.Gas["Before"]
      - lines["Before"].params["Temp"] < lines["After"].params["Temp"] < 0
      - (lines["After"].predict(weeks) < lines["Before"].predict(weeks)).all()
  - section: Ten years of bills
    holds:
      - abs(point - 65) < 1
      - 0.6 < (spring.ccf - usual).iloc[2] / (usual - spring.ccf).iloc[:2].sum() < 1.1
      - new.base_ < old.base_ and new.heating_slope_ < old.heating_slope_
      - abs(new.heating_point_ - old.heating_point_) < 1.5
      - bills["start"].iloc[-1] == bills["end"].iloc[-2]
  - section: On years that it has not seen
    holds:
      - 0 < cv_rmse["Signature"] - cv_rmse.min() < 1.5 and abs(nmbe["Signature"]) < 2
      - abs(cv_rmse["Boosting, with the month"] - cv_rmse["Boosting"]) < 0.5
      - (bias.loc[:2005] < 0).sum() == 1 and (bias.loc[2006:] < 0).all()
  - section: What did the furnace save?
    finding: Three parameters measure what a furnace saved.
    evidence: >-
      On real bills, an energy signature predicts held-out years about as well as boosting.
      At equal weather, the new furnace and water heater came with {saved["fraction"]:.0%} less gas
      (90% interval {saved["low"]:.0%} to {saved["high"]:.0%}).
    holds:
      - min(saved["low"], saved["guideline_low"]) > 0.05
      - 0 < true_rise < rise / 5 and rise > 0.9 * saved["fraction"] / (1 - saved["fraction"])
  - section: Can the interval be trusted?
    holds:
      - coverage.iloc[:3, 0].between(85, 95).all() and coverage.iloc[3, 0] < 87
      - coverage.iloc[2, 1] > coverage.iloc[3, 1] and coverage.iloc[:, 1].min() > 5
  - section: Does the slope measure the house?
    holds:
      - loss["Slope"].is_monotonic_decreasing
      - (loss["Slope"] / loss["Loss to the air"]).between(0.85, 1.15).all()
      - (loss["Slope"] < 0.9 * loss.iloc[:, 1:].sum(axis=1)).all()
  - section: Exercises
    holds:
      - loss.loc["Standard", "Slope"] < heat_loss < loss.loc["Old", "Slope"]
      - electric.form_ == "flat"
      - with_fault["fraction"] > saved["fraction"] and with_fault["cv_rmse"] > saved["cv_rmse"]
      - largest_placebo < 60 * saved["fraction"]

city:
  - section: Clean the table
    holds:
      - len(raw.query("type == 'Office' and eui > 1500")) == 1
      - (raw.loc[raw["type"].str.startswith("Drinking", na=False), "eui"] > 600).sum() > 5
  - section: Three tests and a leak
    finding: For a measured building, last year's value beats boosting on its type, age and size.
    evidence: >-
      In Washington, boosting misses by {boosted["Random folds"]:.0f} kBtu/ft² on random folds, but by
      {boosted["New buildings"]:.0f} on new buildings, where the mean misses by
      {errors.loc["Mean", "New buildings"]:.0f}. In a later year it misses by
      {boosted["A later year"]:.0f}, and last year's value by {change[later].mean():.1f}.
    setup: |
      boosted = errors.loc["Gradient boosting"]
    holds:
      - boosted["Random folds"] < 0.55 * errors.loc["Mean", "Random folds"]
      - errors["New buildings"].idxmin() == "Mean of the type"
      - errors["A later year"].idxmin() == "Last year's value"
      - max(leaked.values()) < 0.85 * errors["New buildings"].min()
  - section: The year nobody forecast
    setup: |
      in_2020 = shifts.xs(2020, level="year")
    holds:
      - in_2020.abs().idxmin() == "Multifamily Housing"
      - in_2020.drop("Multifamily Housing").max() < -0.1
  - section: Pooling
    setup: |
      saved = pool_rmse["No"] - pool_rmse["Partial"]
    holds:
      - ((pooled["Partial"] - pooled["Full"]) / (pooled["No"] - pooled["Full"])).between(0, 1).all()
      - saved.idxmax() == "2" and saved["2"] > 0.1 and saved.min() > -0.01
      - list(pool_rmse["Full"] < pool_rmse["Partial"]) == [True, False, False]
      - np.ptp(buildings.query("type == 'Retail Store'")["y"]) > np.log(3)
  - section: A hierarchical model
    setup: |
      means = summary["mean"]
    holds:
      - summary["r_hat"].max() < 1.05 and trace.sample_stats["diverging"].sum().item() < 5
      - az.rhat(trace, var_names=["building"])["building"].max().item() < 1.05
      - means["tau"] > means["sigma"] and means["rho"] > 0.8 and means["nu"] < 3
  - section: Do the intervals hold?
    holds:
      - held_out["In 90%"].between(0.89, 0.98).all()
      - held_out["In 90%"].idxmax() == "New building"
      - held_out["In 50%"].between(0.5, 0.67).all()
      - held_out["Top ÷ bottom"].is_monotonic_increasing
      - abs(held_out.loc["Known building", "MAE"] - change[later].mean()) < 0.3
  - section: Which buildings waste energy?
    setup: |
      span = (league["high"] - league["low"])[shown.index]
    holds:
      - 0.85 < rank_coverage < 0.98 and span.median() > 30
      - max(span.head(5).median(), span.tail(5).median()) < span.median() / 2
  - section: What this table says about the WiDS paper
    holds:
      - explained["Age and size"] < explained["The year"] < 0.1
      - explained["Last year's value"] > 0.6
  - section: Exercises
    holds:
      - history_mae > 1.2 * change[later].mean()
      - 0.86 < inside < 0.94
      - chance_a < 0.5 and chances[2] > 2 * chances[1]

climates:
  - section: Pittsburgh's model leaves town
    holds:
      - abs(at_home[0] / simulated.loc["Pittsburgh", "heating_kwh"] - 1) < 0.02
      - error_pct(simulated, scaled).iloc[0] < error_pct(simulated, unchanged).iloc[0] / 2
      - error_pct(simulated, scaled).iloc[1] > 80
      - degree_days.loc["Denver"].iloc[0] > degree_days.loc["Pittsburgh"].iloc[0]
      - simulated.loc["Denver"].iloc[0] < simulated.loc["Pittsburgh"].iloc[0]
  - section: A heat balance for one box
    holds:
      - (error_pct(simulated, by_hand) < error_pct(simulated, scaled) / 2).all()
      - ((by_hand > simulated) | (simulated < 1000)).all(axis=None)
  - section: Physics, learning, or both
    finding: A little physics carries a model to climates that it has never seen.
    evidence: >-
      In towns that were held out, learning alone misses the simulated heating by
      {heating['Learning alone']:.1f}% and a heat balance alone by {heating['Physics alone']:.1f}%.
      The balance with a learnt correction misses by {heating['Both']:.1f}%.
    holds:
      - not set(train["town"]) & set(test["town"])
      - not set(train["family"]) & set(test["family"])
      - heating.idxmin() == cooling.idxmin() == "Both"
      - all(c["Both"].iloc[1] < c["Learning alone"].iloc[-1] for c in curves.values()) and counts[1] < 72
      - (final < [heating["Both"], cooling["Both"]]).all()
  - section: Which simulations to run
    setup: |
      mean = tried.mean()
    holds:
      - mean["Grid"] > 1.5 * mean[["Random", "Sobol"]].max()
      - abs(mean["Random"] - mean["Sobol"]) < (mean["Grid"] - mean["Random"]) / 3
  - section: What matters where
    holds:
      - set(indices["Fairbanks"].nlargest(2).index) == {"heat_recovery", "leakage_ach"}
      - all(set(indices[t].nlargest(2).index) == {"window_ratio", "blinds"} for t in ["Tucson", "Miami"])
      - indices.loc["envelope"].max() < 0.2 and indices.loc["blinds", "Fairbanks"] < 0.01
  - section: Exercises
    holds:
      - wall_index > 2 * indices.loc["envelope", "Pittsburgh"]

collinearity:
  - section: Five inputs that move together
    paper: alessa2024
    rule: exact
    verdict: reproduced
    claims:
      - what: Correlation of compactness and surface (Figure 1)
        published: -0.99
        ours: correlation.loc["Compactness", "Surface"]
      - what: Correlation of compactness and roof (Figure 1)
        published: -0.87
        ours: correlation.loc["Compactness", "Roof"]
      - what: Correlation of compactness and height (Figure 1)
        published: 0.83
        ours: correlation.loc["Compactness", "Height"]
      - what: Correlation of surface and roof (Figure 1)
        published: 0.88
        ours: correlation.loc["Surface", "Roof"]
      - what: Correlation of surface and height (Figure 1)
        published: -0.86
        ours: correlation.loc["Surface", "Height"]
      - what: Correlation of roof and height (Figure 1)
        published: -0.97
        ours: correlation.loc["Roof", "Height"]
  - section: A dependency that correlations miss
    paper: alessa2024
    setup: |
      weights = sm.OLS(X["Roof"], X4).fit().params.drop("const")
    holds:
      - gap.abs().max() == 0
      - all(np.allclose(shapes @ beta, shapes @ slid[0.0]) for beta in slid.values())
      - slid[0.0]["Wall"] > 0 > slid[0.12]["Wall"] and abs(slid[0.06]["Wall"]) < 0.005
      - np.linalg.matrix_rank((X - X.mean()).drop(columns="Height")) == 3
    claims:
      - what: Inputs that leave least squares no coefficient for the roof (Table 1)
        published: [height]
        ours: list(weights.index[weights.abs() > 1e-6].str.lower())
        note: Surface area = wall area + 2 × roof area, in every row.
        verdict: differs
  - section: The fit, beside the paper's
    paper: alessa2024
    setup: |
      inputs = fit.params.index[1:].str.lower()
      by_shape = sm.OLS(y.groupby(shape).mean(), X4.groupby(shape).mean()).fit()
    holds:
      - f"{fit.params['const']:.3f}".replace("9", "4", 1) == "84.177"
      - (vif > 30).sum() == 3
    claims:
      - what: Least squares, inputs with a negative coefficient (Table 1)
        published: [compactness, surface]
        ours: list(inputs[fit.params.iloc[1:] < 0])
        verdict: reproduced
      - what: Least squares, coefficients significant at 5%, of four (Table 1)
        published: 4
        ours: (fit.pvalues.iloc[1:] < 0.05).sum()
        rule: exact
        note: Counting twelve shapes instead of 768 rows leaves {(by_shape.pvalues.iloc[1:] < 0.05).sum()}.
        verdict: reproduced
      - what: Least squares, inputs for which no effect is accepted (Figure 2)
        published: [surface, wall]
        ours: list(inputs[fit.conf_int().iloc[1:].abs().max(axis=1) < y.std() / 10])
        note: We read "accepted" as a 95% interval within the paper's ±1.01. Both are significant.
        verdict: reproduced
      - what: Least squares, intercept for heating, kWh/m² (Table A1)
        published: 84.177
        ours: fit.params["const"]
        rule: exact
        note: One digit differs, which suggests a misprint.
        verdict: differs
      - what: Least squares, slopes, standard errors and VIFs (Table 1)
        published: not in our copy
        note: The text calls the VIFs high, and quotes none. Ours run from {vif.min():.1f} to {vif.max():.1f}.
        verdict: cannot be tested
  - section: Twelve shapes, not 768
    setup: |
      known, new = ((miss**2).groupby(shape).mean() ** 0.5 for miss in (fit.resid, y - held_out))
    holds:
      - (fit_by_shape.pvalues > 0.05).all() and fit_by_shape.f_pvalue < 0.01
      - np.allclose(fit.params, fit_by_shape.params)
      - (relative.loc[6].iloc[:3] > 2.7).all() and abs(relative.loc[6, "Height"]) < 0.1
      - rmse.iloc[0] < rmse.iloc[1] < 0.6 * rmse.iloc[2]
      - (new - known).idxmax() == 6 == shape[X["Wall"].idxmax()]
  - section: Exercises
    holds:
      - fit.rsquared - max(r2_of.values()) < 0.02

comparison:
  - section: One fair trial
    holds:
      - np.isclose(by_hand["mape"], result["mape"])
      - moved == 0 and result_again["mape"] > 10 * result["mape"]
  - section: The tournament
    paper: storcz2023
    rule: score
    digits: 3
    setup: |
      by_model, by_degree = known["mape"].unstack("model"), known["mape"].unstack("degree")
      gain = (by_degree[1] / by_degree[3]).groupby("model").median()
      theirs, theirs_new = (t.drop("physical", level=1) for t in (known, new))
      top, top_new = (t["r2"].groupby("representation").max() for t in (known, new))
      leaders, worst = theirs.nsmallest(5, "mape").index, theirs["r2"].idxmin()
      trees = theirs["r2"].unstack("degree").loc[["MAE tree", "MSE tree"]]
      change = (trees[3] - trees[1]).mean()
    holds:
      - np.ptp(by_model[MODELS[:3]].to_numpy(), axis=1).max() < 0.3
      - (gain[MODELS[:3]] > 2).all() and gain[MODELS[3:5]].between(1, 1.3).all()
      - gain["Dense network"] < 1
      - before.loc["Network, point cloud", "r2"] >= 0.99
      - before.loc["Network, point cloud", "mape"] <= 1
      - before.loc[BASELINE, "r2"] > 0.88
      - all(key in ("coordinates", "point_cloud") for _, key, _ in leaders)
      - all(degree == 3 or model == "Dense network" for model, _, degree in leaders)
    claims:
      - what: Best heating R² with no descriptor
        published: 0.74
        ours: top["none"]
        unseen: top_new["none"]
        pattern: a descriptor raises it
        pattern_holds: top["none"] < top["a_over_s"] < top["counts"]
        verdict: same pattern
      - what: Best heating R² with an identifier
        published: 0.8
        ours: top["identifier"]
        unseen: top_new["identifier"]
        pattern: it beats no descriptor, and loses to the 14 counts
        pattern_holds: top["none"] < top["identifier"] < top["counts"]
        verdict: same pattern
      - what: Ceiling on heating R² with no geometry
        published: 0.88
        rule: at most
        ours: top[["none", "identifier"]].max()
        unseen: top_new[["none", "identifier"]].max()
        note: The paper also gives 0.74 and 0.8. Ours includes the identifier.
        verdict: differs
      - what: Worst heating R² in the grid
        published: 0.75
        ours: theirs["r2"].min()
        unseen: theirs_new["r2"].min()
        pattern: the worst is a linear model at degree 1
        pattern_holds: worst[0] in MODELS[:3] and worst[2] == 1
        verdict: same pattern
      - what: Generic heating R²
        published: 0.92
        note: The paper does not define it. Our median is {theirs["r2"].median():.3f}.
        verdict: cannot be tested
      - what: Lowest heating R² of the two chosen cubics
        published: 0.98
        rule: at least
        ours: before.loc[PAPERS_FOUR[:2], "r2"].min()
        unseen: after.loc[PAPERS_FOUR[:2], "r2"].min()
        verdict: reproduced
      - what: Lowest heating R² of the two chosen networks
        published: 0.98
        rule: at least
        ours: before.loc[PAPERS_FOUR[2:], "r2"].min()
        unseen: after.loc[PAPERS_FOUR[2:], "r2"].min()
        unlike: Ours train for 60 epochs, not 1,800.
        verdict: not comparable
      - what: Heating R², network on the point cloud
        published: 0.99
        ours: before.loc["Network, point cloud", "r2"]
        unseen: after.loc["Network, point cloud", "r2"]
        unlike: Ours trains for 60 epochs, not 1,800.
        verdict: not comparable
      - what: A tree's R², from degree 1 to degree 3
        published: falls
        ours: >-
          "falls" if change < 0 else "rises"
        note: By {abs(change):.3f}, averaged over the representations. Our inputs are centred first, which may be the cause.
        verdict: differs
  - section: A cubic with 85,319 terms
    holds:
      - pruned[0].polynomial_.n_output_features_ == 85_319
      - round(85_319 * len(seen) * 8 / 1e9) == 2
      - abs(by_kernel["mape"] - by_terms["mape"]) < 0.1
  - section: All six outputs
    paper: storcz2023
    rule: at least
    digits: 3
    setup: |
      four = [FINALISTS[name] for name in PAPERS_FOUR]
      seen_r2, new_r2 = (r2.loc[held_out].loc[four].set_axis(PAPERS_FOUR) for held_out in (False, True))
      cubics, networks = PAPERS_FOUR[:2], PAPERS_FOUR[2:]
      bare, bare_new = (r2.loc[held_out].loc["Least squares", "none"] for held_out in (False, True))
      comfort = r2.loc[False].loc[four, "Comfort"].groupby("model").mean()
      lit = ["Daylight", "Lighting"]
    holds:
      - bare[["Cooling", "Lighting", "Daylight"]].max(axis=None) < 0.75
      - (bare.loc[3] - bare.loc[2]).max() < 0.03
      - lowest["counts"] < 0.95 <= lowest["point_cloud"]
      - (new_r2.loc["Cubic, 14 counts", lit] < 0).all()
      - np.ptp(comfort) < 0.01
    claims:
      - what: Best R² of any output with no descriptor
        published: 0.92
        rule: score
        ours: bare.max(axis=None)
        unseen: bare_new.max(axis=None)
        pattern: a descriptor raises every output
        pattern_holds: (seen_r2 > bare.max()).all(axis=None)
        verdict: same pattern
      - what: Lowest R² of the six outputs, cubic on the 14 counts
        published: 0.95
        ours: seen_r2.loc["Cubic, 14 counts"].min()
        unseen: new_r2.loc["Cubic, 14 counts"].min()
        verdict: differs
      - what: Lowest R² of the six outputs, cubic on the point cloud
        published: 0.95
        ours: seen_r2.loc["Cubic, point cloud"].min()
        unseen: new_r2.loc["Cubic, point cloud"].min()
        verdict: reproduced
      - what: Lowest R² of the two chosen cubics for the total output
        published: 0.98
        ours: seen_r2.loc[cubics, "Total"].min()
        unseen: new_r2.loc[cubics, "Total"].min()
        note: On the point cloud it is {seen_r2.loc["Cubic, point cloud", "Total"]:.3f}.
        verdict: reproduced
      - what: Lowest R² of the two chosen cubics for the lighting output
        published: 0.98
        ours: seen_r2.loc[cubics, "Lighting"].min()
        unseen: new_r2.loc[cubics, "Lighting"].min()
        note: On the point cloud it is {seen_r2.loc["Cubic, point cloud", "Lighting"]:.3f}.
        verdict: differs
      - what: Lowest R² of the two chosen cubics for the daylight output
        published: 0.97
        ours: seen_r2.loc[cubics, "Daylight"].min()
        unseen: new_r2.loc[cubics, "Daylight"].min()
        note: On the point cloud it is {seen_r2.loc["Cubic, point cloud", "Daylight"]:.3f}.
        verdict: differs
      - what: Lowest R² of the six outputs, the two chosen networks
        published: 0.95
        ours: seen_r2.loc[networks].min(axis=None)
        unseen: new_r2.loc[networks].min(axis=None)
        unlike: Ours train for 60 epochs, not 1,800.
        verdict: not comparable
      - what: Cooling R², network on the point cloud
        published: 0.98
        ours: seen_r2.loc["Network, point cloud", "Cooling"]
        unseen: new_r2.loc["Network, point cloud", "Cooling"]
        unlike: Ours trains for 60 epochs, not 1,800.
        verdict: not comparable
      - what: Better chosen model for comfort
        published: Least squares
        rule: exact
        ours: comfort.idxmax()
        unlike: Our networks train for 60 epochs, not 1,800.
        note: The mean R² is {comfort.max():.3f}, against {comfort.min():.3f}.
        verdict: not comparable
  - section: The same tournament on new shapes
    setup: |
      was, now = before["mape"], after["mape"]
      spreads = [finalists(summary.loc[held_out])["mape", "std"] for held_out in (False, True)]
    holds:
      - round(now["Network, point cloud"] / was["Network, point cloud"]) == 3
      - now["Network, point cloud"] < 0.5 * now[BASELINE]
      - (now > was).all() and now[OURS] - was[OURS] < 0.1
      - now["Cubic, 14 counts"] > new.loc[("Least squares", "a_over_s", 3), "mape"]
      - new.loc[("Lasso", "counts", 3), "mape"] < 0.75 * now["Cubic, 14 counts"]
      - new.drop("physical", level=1)["mape"].min() > 2.5 * now[OURS]
      - new.loc[("Dense network", "physical", 1), "mape"] <= now[OURS]
      - (spreads[1] > spreads[0]).all()
      - >-
        [part["shape_id"].nunique() for part in parts] == [100, 34, 33]
  - section: A rematch for the point cloud
    finding: On new shapes, better inputs beat raw geometry.
    evidence: >-
      A tuned network that reads a house's blocks misses its simulated heating by
      {cloud["New shapes"]:.1f}%; a cubic on six physical numbers, by {cubic["New shapes"]:.1f}%.
      With the test houses' physical duplicates removed from training, they miss by
      {cloud["No duplicates"]:.1f}% and {cubic["No duplicates"]:.1f}%.
    setup: |
      ratios = rematch["Network, point cloud"] / rematch[OURS]
      by_entry = grid.query("new_shapes").groupby(ENTRY)["mape"]
      untuned = by_entry.get_group(FINALISTS[cloud.name]).to_numpy()
      strict = rematch.query("test_name == 'No duplicates'").set_index("split")[OURS]
      bad = [(house_inputs(p, "physical"), p["heating_kwh"]) for p in harder_split("No duplicates", strict.idxmax())]
      fits = [make_pipeline(StandardScaler(), PolynomialFeatures(d), LinearRegression()).fit(*bad[0]) for d in range(1, 6)]
      validated, tested = ([scores(y, fit.predict(X))["mape"] for fit in fits] for X, y in bad[1:])
    holds:
      - np.argmin(validated) == 1 and tested[1] < 0.5 * strict.max()
      - (rematch[BASELINE] > rematch["Network, point cloud"]).all()
      - (ratios > 1).all() and (ratios < 1.5).sum() == 1
      - typical.loc["No duplicates", "houses"] < 0.5 * typical.loc["New shapes", "houses"]
      - round(cubic["No duplicates"] / cubic["New shapes"]) == 2
      - strict.nsmallest(4).mean() < 1.3 * cubic["New shapes"]
      - cloud["No duplicates"] > cloud["New shapes"]
      - cloud["New shapes"] < untuned[:5].mean()
      - round(datasets.load_designs()["cells"].nunique(), -3) == 2000
  - section: Does it pick the right house?
    setup: |
      places_out = estimates.loc[sketches.index].rank().sub(truth, axis="index").abs()
      # The grid's networks are too slow for its own recheck, so these two stand in for them.
      fresh = [scores(heating, estimates[name])["mape"] for name in PAPERS_FOUR[2:]]
      first = grid.query("new_shapes").groupby(ENTRY)["mape"].first()
      kept = [first[FINALISTS[name]] for name in PAPERS_FOUR[2:]]
      line = new.loc["Least squares", "counts", 1]
    holds:
      - np.allclose(fresh, kept, rtol=0.05)
      - places_out["Network, point cloud"].max() > 5
      - places_out.mean().idxmin() == OURS == after["rank"].idxmax()
      - after.loc[BASELINE, "rank"] == 0 and regret.idxmax() == BASELINE
      - line["rank"] > after.loc["Cubic, 14 counts", "rank"] > 0.6
      - after.loc[BASELINE, "r2"] > 0.9 and after.loc[OURS, "rank"] > 0.95
  - section: The choice
    holds:
      - set(best.index.get_level_values("representation")) == {"physical"}
      - best.index[0][0] == "Dense network" and np.ptp(best["mape"].head(4)) < 0.15
      - after.loc[OURS, "mape"] < best["mape"].iloc[0] + 0.15
      - after.loc[OURS, "fit_seconds"] < 0.2 * best["fit_seconds"].iloc[0]
  - section: Exercises
    holds:
      - 0 < (single - many).mean() < min(single.std(ddof=1), many.std(ddof=1))
      - counts_wins >= 9
      - split_houses(few)[0]["shape_id"].nunique() == 14
      - after.loc[OURS, "mape"] < new.loc[("Least squares", "physical", 2), "mape"]
      - budget_mapes[0] < min(budget_mapes[1], new.drop("physical", level=1)["mape"].min())
      - 0 < regret_of_two < 0.5 * regret["Cubic, 14 counts"]

descriptors:
  - section: Houses that look the same
    setup: |
      fronts = [
          [catalogue[i].facade_area_m2 for i in worst_pair(key)["shape_id"]]
          for key in ["a_over_s", "counts"]
      ]
    holds:
      - all(low > high for low, high in fronts)
  - section: The ceiling
    holds:
      - house_id == 110 and round(ceilings.loc["a_over_s", "Least MAPE, %"], 1) == 2.3
      - tried.loc[["mse", "mape"]].idxmin(axis="columns").tolist() == [9000, 8000]
      - (ceilings.loc[["identifier", "coordinates", "point_cloud"], "Best R²"] == 1).all()
  - section: Ranking the shapes
    holds:
      - places["actual"].corr(places["estimate"]) < rank_agreement(houses, a_over_s)
      - ceilings.loc["none", "Best R²"] > 0.88
  - section: A descriptor from physics
    setup: |
      by_hand = [air_loss, ground_loss, glazed, 0, 1, 0]
      theirs = ceilings.loc["counts"]
    holds:
      - np.allclose(physical.loc[this_house.index[0]], by_hand)
      - physical_ceiling["Shapes told apart"] < theirs["Shapes told apart"]
      - physical_ceiling["Best R²"] > theirs["Best R²"]
      - physical_ceiling["Least MAPE, %"] < theirs["Least MAPE, %"]
  - section: "The test: new shapes"
    setup: |
      typical = validated.mean()
      kept = [1 - group[fit.index].isin(group[held.index]).mean() for fit, _, held in splits]
    holds:
      - np.mean(kept) < 0.5
      - typical[2] < 0.4 * typical[1]
      - abs(typical[3] - typical[4]) < 0.15
      - 2 <= (validated[5] > 1.5 * validated[4]).sum() < len(splits)
      - np.mean(repeated) > 0.5
      - 1.5 < strict["mape"].mean() / tested["mape"].mean() < 2
  - section: Seven descriptors, one model
    setup: |
      theirs = means.drop("physical")
      by_physics = rivals["representation"] == "physical"
      def terms(key):
          row = house_inputs(this_house, key)
          counts = [polynomial(d)[1].fit(row).n_output_features_ for d in [2, 3]]
          return " / ".join(f"{n:,}" for n in counts)
    holds:
      - splits[0][0]["shape_id"].nunique() == 100
      - theirs["mape"].idxmin() == theirs["rank"].idxmax() == "point_cloud"
      - means["r2"].min() > 0.9
      - means.loc["physical", "rank"] > 0.95
      - means.loc["coordinates", "mape"] > means.loc["counts", "mape"]
      - means.loc["identifier", "rank"] > 0.3
      - abs(np.mean(luck)) < 0.15
      - rivals["mape"][by_physics].max() < rivals["mape"][~by_physics].min()
    paper: storcz2023
    rule: exact
    claims:
      - what: Terms at degrees 2 and 3, no descriptor
        published: 9 / 19
        ours: terms("none")
        verdict: reproduced
      - what: Terms at degrees 2 and 3, coordinates
        published: 252 / 2,023
        ours: terms("coordinates")
        verdict: reproduced
      - what: Terms at degrees 2 and 3, point cloud
        published: 3,081 / 85,319
        ours: terms("point_cloud")
        note: The paper's quadratic count omits the 78 inputs.
        verdict: differs
  - section: Exercises
    setup: |
      stacked = shapes.Shape([(x, 0, z) for x in range(3) for z in range(2)])
    holds:
      - np.isclose(stacked.a_over_s, stack_a_over_s)
      - np.isclose(house.a_over_s - stack_a_over_s, 2 * 25 / 150)
      - facade_ceiling > ceilings.loc["counts", "Best R²"]
      - unshaded_mape > 1.2 * validated.loc[0, 3]
      - tall_mape < 1
      - by_counts > 5 * tall_mape

design:
  - section: An interval that keeps its word
    holds:
      - coverage.between(0.8, 0.98).all()
  - section: A search
    setup: |
      trained = datasets.load_runs().query("not set_aside")["town"]
    holds:
      - not trained.str.startswith(tuple(fronts)).any()
  - section: Good houses, or good errors?
    finding: A surrogate can choose a house, if the simulator checks its winners.
    evidence: >-
      We searched 61,440 designs for the least energy at each cost, in three unseen towns. EnergyPlus
      confirmed the thirty winners to within {np.ceil(10 * miss.abs().max()) / 10:.1f}%, and
      {kept.mean(axis=None):.0%} of their results lay inside the 90% intervals.
    holds:
      - len(winners) == 30 and miss.abs().max() < 4
      - kept.mean(axis=None) >= 0.8 and (miss < 0).mean() > 0.85
  - section: What to build
    setup: |
      glass = advice["Glass, %"].unstack()
    holds:
      - all(shapes.Shape(cells).storeys > 1 for cells in chosen["cells"])
      - glass[40].max() < 15 and (glass[170] > 2 * glass[40]).all()
      - glass[170].idxmin() == "Tucson"
      - advice.loc["Tucson", "Floor, cm"].max() < 6 < advice.loc["Seattle", "Floor, cm"].max()
      - best["window_ratio"] < 0.2 and shapes.Shape(best["cells"]).storeys == 2
  - section: Exercises
    holds:
      - lifetime[best_cm - 5] < 1.03 * lifetime.min()

fir:
  - section: From numbers to words
    holds:
      - np.allclose(compactness.borders, [0.62, 0.70, 0.805, 0.98])
      - np.allclose(recoded, [2, 1 - abs(offset), -1]) and round(recoded[1], 3) == 0.586
      - round(compactness.position([0.82])[0], 3) == 1.586
  - section: Choosing the inputs
    paper: nebot2013
    setup: |
      cooling = FIRRegressor(**paper).fit(X_rest, buildings["cooling_load"].drop(300))
      cooling_rank = cooling.mask_qualities_["mask"].tolist().index((0, 6))
      names = X.columns.str.replace("_", " ")
      best = qualities.groupby(qualities["mask"].map(len))["quality"].max()
    holds:
      - np.isclose(qualities["quality"][paper_rank], reduction * ratio)
      - reduction < 0.5 and ratio == 1 and paper_rank > 40
      - searched.mask_ == [2, 3, 6, 7] and qualities["mask"][1] == (2, 4, 6, 7)
      - np.isclose(*qualities["quality"][:2])
      - list(best.index[best > 0.9 * best.max()]) == [3, 4, 5]
      - set(shape[compactness.classify(X["relative_compactness"]) == 1]) == {5, 6, 7, 8}
    claims:
      - what: Inputs that FIR's search picks for heating
        published: [relative compactness, glazing area]
        ours: list(names[searched.mask_])
        note: The paper's pair is number {paper_rank + 1} of 255. It leaves parts of its search open.
        verdict: differs
      - what: Inputs that FIR's search picks for cooling
        published: [relative compactness, glazing area]
        ours: list(names[cooling.mask_])
        note: The paper's pair is number {cooling_rank + 1} of 255.
        verdict: differs
  - section: Five neighbours
    holds:
      - len(archive) == 47 and len(near) == 5 and (near["load"] > y[300]).all()
      - (X.loc[near.index, "glazing_area"] == 0.25).sum() == 4
      - np.isclose(by_hand, guess[0]) and by_hand - y[300] > 5
      - len(matches) == 19 and matches["distance"].max() == 0
      - abs(fir.predict(building)[0] - y[300]) < (by_hand - y[300]) / 3
  - section: Beside the published scores
    paper: nebot2013
    verdict: reproduced
    setup: |
      given, found, lookup = (ours.xs(name, level=1)[["mse", "mae"]] for name in models)
      theirs = published.xs("FIR", level=1)
      unseen = {}
      for target in targets:
          miss = buildings[target] - cross_val_predict(
              models["FIR, paper's mask"], X, buildings[target], cv=LeaveOneGroupOut(), groups=shape
          )
          unseen[target] = {"mse": (miss**2).mean(), "mae": miss.abs().mean()}
    holds:
      - all(((given[e] - theirs[e]).abs() / theirs[e + "_sd"]).max() < 0.25 for e in given)
      - all(published.loc[target, "mse"].idxmin() == "FIR" for target in targets)
      - X.groupby(["wall_area", "roof_area"]).ngroups == 12
      - (given - lookup).abs().max(axis=None) < 0.01
      - 0.85 < (found / given).loc["heating_load", "mse"] < 1.15
      - (found / given).loc["cooling_load", "mse"] > 1.3
    claims:
      - what: FIR, MSE for heating (Table 1)
        published: =published.loc[("heating_load", "FIR"), "mse"]
        sd: =published.loc[("heating_load", "FIR"), "mse_sd"]
        ours: ours.loc[("heating_load", "FIR, paper's mask"), "mse"]
        unseen: unseen["heating_load"]["mse"]
        note: With the paper's two inputs. A lookup table scores {lookup.loc["heating_load", "mse"]:.2f}.
      - what: FIR, MAE for heating (Table 2)
        published: =published.loc[("heating_load", "FIR"), "mae"]
        sd: =published.loc[("heating_load", "FIR"), "mae_sd"]
        ours: ours.loc[("heating_load", "FIR, paper's mask"), "mae"]
        unseen: unseen["heating_load"]["mae"]
        note: With the paper's two inputs. A lookup table scores {lookup.loc["heating_load", "mae"]:.2f}.
      - what: FIR, MSE for cooling (Table 1)
        published: =published.loc[("cooling_load", "FIR"), "mse"]
        sd: =published.loc[("cooling_load", "FIR"), "mse_sd"]
        ours: ours.loc[("cooling_load", "FIR, paper's mask"), "mse"]
        unseen: unseen["cooling_load"]["mse"]
        note: With the paper's two inputs. A lookup table scores {lookup.loc["cooling_load", "mse"]:.2f}.
      - what: FIR, MAE for cooling (Table 2)
        published: =published.loc[("cooling_load", "FIR"), "mae"]
        sd: =published.loc[("cooling_load", "FIR"), "mae_sd"]
        ours: ours.loc[("cooling_load", "FIR, paper's mask"), "mae"]
        unseen: unseen["cooling_load"]["mae"]
        note: With the paper's two inputs. A lookup table scores {lookup.loc["cooling_load", "mae"]:.2f}.
  - section: On a new shape
    paper: nebot2013
    setup: |
      known, new = (mse.xs(test, axis=1, level=1) for test in ["random folds", "new shape"])
      trees = ["Random forest", "Gradient boosting"]
      pair = mse.loc[["FIR, paper's mask", "Random forest"]].set_axis(["FIR", "forest"])
      misses = by_shape[["paper", "searched"]].sub(by_shape["actual"], axis=0).abs()
    holds:
      - (known.loc[trees].max() < known.iloc[:2].min()).all()
      - (known.loc["Gradient boosting"] < 0.6 * known.iloc[:2].min()).all()
      - (new.loc["FIR, searched mask"] < new.loc[trees].min()).all()
      - (new.loc["FIR, searched mask"] / new.loc["Least squares"]).between(0.75, 1.33).all()
      - (new.loc["Lookup table"] / new.loc["Mean"]).between(0.95, 1.1).all()
      - all(known.iloc[0][t] < published.loc[(t, "Random forest"), "mse"] for t in targets)
      - np.allclose(by_shape.loc[[6, 7], "paper"], by_shape.loc[[7, 6], "actual"], atol=1)
      - misses.loc[[6, 7], "searched"].max() < 4 and misses.loc[[4, 5]].min(axis=None) > 5
      - set(misses["paper"].nlargest(2).index) == {6, 7}
      - by_shape.loc[[6, 7], "confidence"].min() > by_shape["confidence"].mean()
    claims:
      - what: Lower MSE for heating, FIR or a random forest
        published: FIR
        ours: pair["heating_load", "random folds"].idxmin()
        unseen: pair["heating_load", "new shape"].idxmin()
        note: Our forest does better than the published one, which our FIR also beats.
        verdict: differs
      - what: Lower MSE for cooling, FIR or a random forest
        published: FIR
        ours: pair["cooling_load", "random folds"].idxmin()
        unseen: pair["cooling_load", "new shape"].idxmin()
        note: Our forest does better than the published one, which our FIR also beats.
        verdict: differs
  - section: On a new shape
    setup: |
      known, new = ours.loc["heating_load", "mse"], mse["heating_load", "new shape"]
      given = "FIR, paper's mask"
    finding: A near-perfect score can be a test of memory.
    evidence: >-
      A fuzzy model's published heating error replicates (mean squared error {known[given]:.2f}), but
      a lookup table of averages does as well ({known["Lookup table"]:.2f}). On a new shape its error
      is {new[given]:.0f}, worse than guessing the mean ({new["Mean"]:.0f}).
    holds:
      - new[given] > new["Mean"] and abs(known[given] - known["Lookup table"]) < 0.01
  - section: Exercises
    holds:
      - finer_quality > qualities["quality"].max()
      - partners.idxmin() == "overall_height"
      - partner_mse < mse["heating_load", "new shape"].min()
      - 2.7 < by_shape.loc[6, "actual"] / by_shape.loc[7, "actual"] < 3.3

groups:
  - section: Permutation importance
    holds:
      - mixed > 1.1 * intact and abs(dropped - intact) < 0.05
      - set(rise.idxmax()) <= {"AAH", "AAC", "HD", "CD", "days_below_30F"}
      - rise.idxmax().nunique() > 1
      - rise.loc["AAH", (True, "Least squares")] > 20 * rise.loc["AAH", (True, "Lasso")]
      - np.allclose(stock["avg_temp"], 65 + (stock["AAC"] - stock["AAH"]) / 365)
  - section: Adding features one at a time
    holds:
      - ORDER[7] == "snowfall_inches" and abs(path[7] - path[8]) < 0.05
      - abs(path[6] - path[12]) < 0.03 and 1.7 < path[0] - path[12] < 2.5
  - section: Five sets, three models
    paper: siteeui2026
    setup: |
      plain = set_rmse["Least squares"]
      unscaled = plain[False]
    holds:
      - np.ptp(by_seed) > abs(unscaled["B"] - 38.68)
      - 0 < unscaled["B"] - unscaled["D"] < 0.15
      - plain[True, "E"] < plain[False, "E"] - 0.05
      - (set_rmse.loc[True, "Lasso"] > set_rmse.loc[False, "Lasso"]).all()
    claims:
      - what: Set of features with the lowest RMSE
        published: B
        ours: unscaled.idxmin()
        note: >-
          Set B is only {unscaled["B"] - unscaled.min():.2f} behind. The sets are reconstructed from
          the paper's text.
        verdict: differs
  - section: What each group contributes
    setup: |
      six = "1: the top six"
      top = contributions.query("kind == 'Own'").set_index(["group", "drawn"])
      width = top["high"] - top["low"]
    holds:
      - gain["Own"].idxmax() == gain["Incremental"].idxmax() == six
      - gain["Incremental", "Age and size"] < 0.01
      - width[six, "climates"] > 4 * width[six, "buildings"]
  - section: The ceiling
    holds:
      - len(climates) == 43 and count.sum() == 43_302
      - 0.85 * ceiling < gain["Own"].max() < ceiling
      - abs(refitted - means.loc[(False, "A", "Least squares"), "r2"]) < 0.003
      - list(small_share[small_share > 0].index) == ["State_11"]
      - set(large.nsmallest(2, "AAC")["state"]) == {"State_11"}
      - set(large.nsmallest(2, "mean")["state"]) == {"State_11"}
  - section: New buildings, new years, new states
    paper: siteeui2026
    setup: |
      boosting, set_b = pooled["Gradient boosting"], pooled["Least squares"]
    holds:
      - boosting.is_monotonic_increasing
      - boosting["Rows"] + 0.5 < boosting["Buildings"] < within**0.5
      - abs(set_b["Rows"] - set_b["Buildings"]) < 0.1 < set_b["Years"] - set_b["Rows"]
      - pooled.loc["States"].idxmin() == "Mean"
      - set(by_state[rivals[1:]].idxmax()) == {"State_11"}
    claims:
      - what: Best RMSE for site EUI, from six climate features, kBtu/ft²
        published: 38.68
        ours: set_rmse.loc[(False, "B"), "Least squares"]
        unseen: set_b["States"]
        note: >-
          Guessing the mean gives {path[0]:.2f}, and {pooled.loc["States", "Mean"]:.2f} over new
          states. The model beats it in {wins.sum()} of the six, which hold {winning_share:.0%} of the rows.
        verdict: reproduced
  - section: New buildings, new years, new states
    finding: In a new state, climate features may help or mislead.
    evidence: >-
      On {count.sum():,} yearly records of US housing, with each state held out in turn, six climate
      features beat the mean in two states, which hold {winning_share:.0%} of the rows. They lose in
      the other four, and on the pooled error.
    holds:
      - wins.sum() == 2 and len(wins) == 6
      - pooled.loc["States", "Least squares"] > pooled.loc["States", "Mean"]
  - section: The predictor that was there all along
    setup: |
      next_rmse = next_year["RMSE"]
    holds:
      - next_rmse["Last year"] < 0.5 * next_rmse["Least squares"]
      - next_rmse["Last year"] < 0.7 * next_rmse["Gradient boosting"]
  - section: Exercises
    holds:
      - my_slopes[1] < 0 < line.coef_[1] and len(climates) - len(rest) == 2
      - my_ceiling < 0.5
      - (miss < -30).all()

houses:
  - section: Six blocks make a house
    paper: storcz2022
    holds:
      - (len(catalogue), len(datasets.load_houses())) == (167, 5010)
    claims:
      - what: Shapes of six blocks
        published: 167
        note: The paper does not list its rules. Ours give {len(catalogue)}, but we chose them to do so.
        verdict: cannot be tested
      - what: Simulated houses
        published: 5,010
        note: We have as many by design, with 30 variants of each shape.
        verdict: cannot be tested
  - section: The same house, simulated
    holds:
      - 0.2 < result["heating_kwh"] / loss_kwh < 0.7
  - section: Not quite a home
    setup: |
      gain = what_if["comfort_pct"] - as_published["comfort_pct"]
    holds:
      - gain["Thermostat 24–24.5 °C"] > 3 * gain["Passive envelope"] > 0
      - home["heating_kwh"] < as_published["heating_kwh"] / 2
      - home["cooling_kwh"] > 2 * as_published["cooling_kwh"]
  - section: What drives each output
    setup: |
      masters = explained[choices].idxmax(axis="columns")
      mean = houses.groupby(["window_ratio", "envelope", "orientation"]).mean()
      more_glass = mean.loc[0.9] - mean.loc[0.3]
      change = more_glass["heating_kwh"].unstack()
    holds:
      - set(masters[["heating_kwh", "total_kwh", "comfort_pct"]]) == {"envelope"}
      - set(masters[["cooling_kwh", "lighting_kwh", "daylight_pct"]]) == {"window_ratio"}
      - explained.loc["heating_kwh", "shape_id"] < 0.15
      - (change < 0).all(axis=None) and (change[180] < -1000).all()
      - (change[[90, 270]].min(axis=1) > 0.6 * change[180]).all()
      - (more_glass["cooling_kwh"] > 0).all() and (more_glass["lighting_kwh"] < 0).all()
  - section: Can the data be trusted?
    holds:
      - all(ok.all() for ok in laws.values())
  - section: Their houses and ours
    paper: storcz2023
    claims:
      - what: Lowest heating of any house, kWh a year
        key: [heating_kwh, lowest]
        published: 5,486
        ours: houses["heating_kwh"].min()
        unlike: Another simulator and climate, and we calibrated the heat recovery and the glass towards this range.
        verdict: not comparable
      - what: Highest heating of any house, kWh a year
        key: [heating_kwh, highest]
        published: 15,098
        ours: houses["heating_kwh"].max()
        unlike: Another simulator and climate, and we calibrated the heat recovery and the glass towards this range.
        verdict: not comparable
      - what: Lowest cooling of any house, kWh a year
        key: [cooling_kwh, lowest]
        published: 99
        ours: houses["cooling_kwh"].min()
        unlike: Another simulator and climate, and we calibrated the heat recovery and the glass towards this range.
        verdict: not comparable
      - what: Highest cooling of any house, kWh a year
        key: [cooling_kwh, highest]
        published: 3,261
        ours: houses["cooling_kwh"].max()
        unlike: Another simulator and climate, and we calibrated the heat recovery and the glass towards this range.
        verdict: not comparable
      - what: Lowest lighting of any house, kWh a year
        key: [lighting_kwh, lowest]
        published: 915
        ours: houses["lighting_kwh"].min()
        unlike: Another simulator and climate, and the paper does not describe its lamps.
        verdict: not comparable
      - what: Highest lighting of any house, kWh a year
        key: [lighting_kwh, highest]
        published: 3,008
        ours: houses["lighting_kwh"].max()
        unlike: Another simulator and climate, and the paper does not describe its lamps.
        verdict: not comparable
      - what: Lowest daylight of any house, % of the floor
        key: [daylight_pct, lowest]
        published: 14
        ours: houses["daylight_pct"].min()
        unlike: Another simulator, and the paper does not say how much light its glass admits.
        verdict: not comparable
      - what: Highest daylight of any house, % of the floor
        key: [daylight_pct, highest]
        published: 70
        ours: houses["daylight_pct"].max()
        unlike: Another simulator, and the paper does not say how much light its glass admits.
        verdict: not comparable
      - what: Range of comfort, % of the time
        published: 6 to 69.36
        note: The row contradicts itself. It gives the width of this range as 93.36.
        verdict: cannot be tested
  - section: Exercises
    holds:
      - passive_fabric < air
      - 0.5 < rank_correlation < 0.95

judging:
  - section: The buildings
    setup: |
      load = buildings["heating_load"]
      ratio = load[shape <= 6].mean() / load[shape > 6].mean()
    holds:
      - 2 < ratio < 2.5
  - section: Is the jump real?
    setup: |
      load = buildings["heating_load"].groupby(shape).mean()
    holds:
      - 2.8 < load[6] / load[7] < 3.2
      - loss.idxmin() == 1 and loss.idxmax() == 12
      - 1.75 < no_glass.heating_load[1] / no_glass.heating_load[12] < 2
  - section: Beside the published scores
    paper: nebot2013
    note: Quoted from Tsanas and Xifara.
    pattern: the forest beats IRLS
    pattern_holds: (ours.xs("Random forest", level=1) < ours.xs("IRLS", level=1))[["mse", "mae"]].all(axis=None)
    setup: |
      from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

      unseen = {
          (target, name): buildings[target]
          - cross_val_predict(models[name], X, buildings[target], groups=shape, cv=LeaveOneGroupOut())
          for target in ["heating_load", "cooling_load"]
          for name in ["IRLS", "Random forest"]
      }
      gap = (ours - published).xs("IRLS", level=1)[["mse", "mae"]].abs()
    holds:
      - 0.005 < np.mean(fold_mae) / y.mean() < 0.015
      - (gap.to_numpy() < published.xs("IRLS", level=1).loc[gap.index, ["mse_sd", "mae_sd"]] / 2).all(axis=None)
      - ((ours - published).xs("Random forest", level=1)[["mse", "mae"]] < 0).all(axis=None)
      - list(ours.loc["heating_load", "mse"].nsmallest(2).index) == ["Gradient boosting", "Random forest"]
    claims:
      - what: MSE of IRLS, heating
        published: =published.loc[("heating_load", "IRLS"), "mse"]
        sd: =published.loc[("heating_load", "IRLS"), "mse_sd"]
        ours: ours.loc[("heating_load", "IRLS"), "mse"]
        unseen: unseen["heating_load", "IRLS"].pow(2).mean()
        verdict: reproduced
      - what: MAE of IRLS, heating
        published: =published.loc[("heating_load", "IRLS"), "mae"]
        sd: =published.loc[("heating_load", "IRLS"), "mae_sd"]
        ours: ours.loc[("heating_load", "IRLS"), "mae"]
        unseen: unseen["heating_load", "IRLS"].abs().mean()
        verdict: reproduced
      - what: MSE of the random forest, heating
        published: =published.loc[("heating_load", "Random forest"), "mse"]
        sd: =published.loc[("heating_load", "Random forest"), "mse_sd"]
        ours: ours.loc[("heating_load", "Random forest"), "mse"]
        unseen: unseen["heating_load", "Random forest"].pow(2).mean()
        note: Quoted from Tsanas and Xifara, whose settings we lack. Our error is much lower.
        verdict: same pattern
      - what: MAE of the random forest, heating
        published: =published.loc[("heating_load", "Random forest"), "mae"]
        sd: =published.loc[("heating_load", "Random forest"), "mae_sd"]
        ours: ours.loc[("heating_load", "Random forest"), "mae"]
        unseen: unseen["heating_load", "Random forest"].abs().mean()
        note: Quoted from Tsanas and Xifara, whose settings we lack. Our error is much lower.
        verdict: same pattern
      - what: MSE of IRLS, cooling
        published: =published.loc[("cooling_load", "IRLS"), "mse"]
        sd: =published.loc[("cooling_load", "IRLS"), "mse_sd"]
        ours: ours.loc[("cooling_load", "IRLS"), "mse"]
        unseen: unseen["cooling_load", "IRLS"].pow(2).mean()
        verdict: reproduced
      - what: MAE of IRLS, cooling
        published: =published.loc[("cooling_load", "IRLS"), "mae"]
        sd: =published.loc[("cooling_load", "IRLS"), "mae_sd"]
        ours: ours.loc[("cooling_load", "IRLS"), "mae"]
        unseen: unseen["cooling_load", "IRLS"].abs().mean()
        verdict: reproduced
      - what: MSE of the random forest, cooling
        published: =published.loc[("cooling_load", "Random forest"), "mse"]
        sd: =published.loc[("cooling_load", "Random forest"), "mse_sd"]
        ours: ours.loc[("cooling_load", "Random forest"), "mse"]
        unseen: unseen["cooling_load", "Random forest"].pow(2).mean()
        note: Quoted from Tsanas and Xifara, whose settings we lack. Our error is much lower.
        verdict: same pattern
      - what: MAE of the random forest, cooling
        published: =published.loc[("cooling_load", "Random forest"), "mae"]
        sd: =published.loc[("cooling_load", "Random forest"), "mae_sd"]
        ours: ours.loc[("cooling_load", "Random forest"), "mae"]
        unseen: unseen["cooling_load", "Random forest"].abs().mean()
        note: Quoted from Tsanas and Xifara, whose settings we lack. Our error is much lower.
        verdict: same pattern
  - section: Testing on a shape that the model has not seen
    setup: |
      known, new = (list(column.sort_values().index) for _, column in mse_by_test.items())
      without = RandomForestRegressor(random_state=0).fit(X[shape != 7], y[shape != 7])
      seventh = X[shape == 7].to_numpy()
      misled = [
          X.columns[tree.tree_.feature[0]] in ("relative_compactness", "surface_area")
          and tree.predict(seventh).mean() > y.mean()
          for tree in without.estimators_
      ]
    holds:
      - np.mean(misled) > 0.5
      - alike.min() >= 1
      - known[0] == "Gradient boosting" and known[2] == "Least squares"
      - new[0] == "Least squares" and new[3:] == ["Gradient boosting", "Mean"]
      - (errors.loc[shape == 7, "Random forest"] < 0).all()
      - (errors.loc[shape == 5, shown].mean() > 5).all()
      - mae_by_shape["Random forest"].idxmax() == 7
      - 3 <= (mae_by_shape["Random forest"] < mae_by_shape["Least squares"]).sum() <= 9
  - section: Exercises
    holds:
      - abs(cautious_mse - 1.03) < 0.54
      - lookup_mae < 1.25 * np.mean(fold_mae)

linear:
  - section: A line through three houses
    holds:
      - np.isclose(beta[1], (heat[2] - heat[0]) / 0.6) and round(beta[1], -2) == -3400
  - section: All the houses
    holds:
      - np.isclose(by_hand, house.a_over_s) and np.allclose(by_equations, fit.params)
      - abs(fit.tvalues["orientation"]) < 2 and (len(train), len(test)) == (3757, 1253)
      - bool(caught) and np.linalg.matrix_rank(X_counts) < X_counts.shape[1]
      - X_counts.eval("roof_faces + balcony_faces == ground_faces + arcade_faces").all()
  - section: How wrong is it?
    holds:
      - np.allclose(predicted["14 counts"], fit_counts.predict(sm.add_constant(house_inputs(test, "counts"))))
      - 0 < ours.loc["14 counts", "r2"] - ours.loc["No descriptor", "r2"] < 0.05
      - (ours.loc[published.index, ["r2", "sigma"]] > published[["r2", "sigma"]]).all(axis=None)
      - ours.loc["A/S", "r2"] > 0.7 and abs(ours.loc["A/S", "mpe"]) < 2
  - section: Are the errors normal?
    paper: storcz2022
    note: D'Agostino and Anderson–Darling at the 5% level, on both descriptors.
    setup: |
      def verdict(p):
          rejected = p.to_numpy() < 0.05
          return "not normal" if rejected.all() else "mixed" if rejected.any() else "normal"
    holds:
      - (p_values < 0.05).all(axis=None)
      - stats.kurtosis(absolute["14 counts"]) < -0.5 and stats.skew(relative["14 counts"]) < -0.1
      - 0.93 < (abs(stats.zscore(relative["A/S"])) < 2).mean() < 0.98
    claims:
      - what: Absolute errors at degree 1, by two normality tests
        published: not normal
        ours: verdict(p_values.loc["Absolute"])
        verdict: reproduced
      - what: Relative errors at degree 1, by two normality tests
        published: normal
        ours: verdict(p_values.loc["Relative"])
        verdict: differs
  - section: What the residuals say
    holds:
      - (valley.loc[[90, 270]] > 0).all(axis=None) and (valley.loc[180] < 0).all()
      - (valley.loc[90] - valley.loc[180]).is_monotonic_increasing and missed > 0.75
      - ((absolute["14 counts"] > 0) == test["orientation"].isin([90, 270])).mean() > 0.95
  - section: On shapes that it has not seen
    paper: storcz2022
    setup: |
      r2 = ours.loc[published.index, "r2"]
    holds:
      - (unseen["r2"] - ours["r2"]).abs().max() < 0.015
      - abs(fit.rsquared - ours.loc["A/S", "r2"]) < 0.02
    claims:
      - what: Heating R², degree 1 on A/S
        key: [degree 1, r2, A/S]
        published: 0.7363
        ours: ours.loc["A/S", "r2"]
        unseen: unseen.loc["A/S", "r2"]
        rule: score
        pattern: both descriptors score alike, and far below 1
        pattern_holds: np.ptp(r2) < 0.03 and r2.max() < 0.9
        verdict: same pattern
      - what: Heating R², degree 1 on 14 counts
        key: [degree 1, r2, 14 counts]
        published: 0.7365
        ours: ours.loc["14 counts", "r2"]
        unseen: unseen.loc["14 counts", "r2"]
        rule: score
        pattern: both descriptors score alike, and far below 1
        pattern_holds: np.ptp(r2) < 0.03 and r2.max() < 0.9
        verdict: same pattern
      - what: SD of relative heating error, degree 1 on A/S
        key: [degree 1, sigma, A/S]
        published: 7.9
        ours: ours.loc["A/S", "sigma"]
        unseen: unseen.loc["A/S", "sigma"]
        unit: "%"
        pattern: the errors are too wide to replace the simulation
        pattern_holds: ours.loc["A/S", "sigma"] >= published.loc["A/S", "sigma"]
        verdict: same pattern
      - what: SD of relative heating error, degree 1 on 14 counts
        key: [degree 1, sigma, 14 counts]
        published: 8.0
        ours: ours.loc["14 counts", "sigma"]
        unseen: unseen.loc["14 counts", "sigma"]
        unit: "%"
        pattern: the errors are too wide to replace the simulation
        pattern_holds: ours.loc["14 counts", "sigma"] >= published.loc["14 counts", "sigma"]
        verdict: same pattern
      - {key: [degree 1, beyond, A/S], published: 0}
      - {key: [degree 1, beyond, 14 counts], published: 0}
  - section: Exercises
    holds:
      - 0 < passive_slope < 0.9 * fit.params["a_over_s"]
      - cooling_r2 > 0.6 and cooling_mape > 50 and (cooling < 0).sum() > 1
      - directions_r2 > ours.loc["A/S", "r2"] + 0.1

networks:
  - section: One neuron
    holds:
      - np.allclose([bias, *weights], [exact.intercept_, *exact.coef_], atol=0.05)
  - section: Neurons that bend
    holds:
      - np.allclose(bent, heat)
  - section: One step of backpropagation
    setup: |
      def loss(first, second):
          return (np.maximum(house @ first, 0) @ second - target) ** 2 / 2
      nudged = [loss(inner + 1e-6 * one, outer) for one in np.eye(4).reshape(4, 2, 2)]
      nudged += [loss(inner, outer + 1e-6 * one) for one in np.eye(2)]
      measured = (np.array(nudged) - loss(inner, outer)) / 1e-6
    holds:
      - np.allclose(measured, [*inner_slopes.ravel(), *outer_slopes], atol=1e-4)
      - miss == -1 and round(stepped @ (outer - 0.1 * outer_slopes), 2) == 1.25
  - section: The paper's network
    holds:
      - (by_scaling.idxmin() == "All but the cells").all()
      - (by_scaling.loc["Nothing"] > 5 * by_scaling.min()).all()
      - n_weights > 10 * len(train[1])
  - section: How long to train
    paper: storcz2023
    setup: |
      last = curve.loc[1800]
    holds:
      - last["train"] < last["validation"] < mape(short, *validation)
      - curve.loc[300:, "validation"].median() < 0.75 * curve.loc[30:100, "validation"].median()
      - new_curve.loc[100:, "validation"].median() > 0.85 * new_curve.loc[10:30, "validation"].median()
      - new_curve.loc[300, "test"] > 3 * last["test"]
      - 0.7 < new_curve.loc[100:, "train"].median() / curve.loc[100:300, "train"].median() < 1.4
      - new_curve.loc[100:, "train"].median() < 0.5 * new_curve.loc[10:30, "train"].median()
    claims:
      - what: Heating MAPE, network on the point cloud after 1,800 epochs
        published: 1
        unit: "%"
        digits: 2
        ours: last["test"]
        unseen: new_curve.loc[300, "test"]
        pattern: it misses by 1% or less
        pattern_holds: last["test"] <= 1
        note: One run, where the paper averages ten. The run on unseen shapes stops at 300 epochs.
        verdict: same pattern
      - what: Time to train the network for 1,800 epochs
        published: 600
        unit: " s"
        ours: last["seconds"]
        unlike: Processor time of a stored run. Their computer had a graphics card.
        verdict: not comparable
  - section: How large a network?
    paper: storcz2023
    setup: |
      steps = -by_size.mean().diff().dropna()
      second_gain = by_size.loc[0] - by_size.drop(0).min()
      one, two = by_size.loc[0, sizes], by_size.loc[sizes, sizes]
    holds:
      - (steps > 0).all() and steps.is_monotonic_decreasing
      - (second_gain > 0).all() and second_gain.idxmax() == 10
    claims:
      - what: One hidden layer against two, at 50 to 200 neurons
        published: clearly worse
        ours: >-
          "clearly worse" if one.min() > two.max(axis=None) else "overlapping"
        unlike: Ours train for 60 epochs, not 1,800.
        verdict: not comparable
  - section: What has it learnt?
    setup: |
      tested = restarts.groupby("new_shapes")["test"]
      cloud = by_count["point_cloud"]
      seen, _, unseen = split_houses(houses, new_shapes=False)
    holds:
      - tested.min()[True] > 2.5 * tested.max()[False]
      - by_count.loc[12, "physical"] < cloud[100] < cloud[25] < baseline
      - cloud.is_monotonic_decreasing
      - unseen["shape_id"].map(seen["shape_id"].value_counts()).mean() > 16
  - section: Exercises
    setup: |
      rows = scaled["All but the cells"].regressor_[0].transform(validation[0])
    holds:
      - np.isclose(straight_mape, mape(one_neuron, *validation), rtol=0.1)
      - np.allclose(forward(rows, fitted.coefs_, fitted.intercepts_), fitted.predict(rows))

polynomial:
  - section: Bending a line
    holds:
      - abs(beta[1]) < 0.1 * beta[2]
  - section: Degrees 1, 2 and 3
    paper: storcz2022
    rule: exact
    setup: |
      r2 = ours["r2"].unstack()
      built = {name: [models[name, d][1].n_output_features_ for d in [1, 2, 3]] for name in inputs}
    holds:
      - (r2[2] - r2[1] > 5 * (r2[3] - r2[2])).all() and abs(r2.loc["14 counts", 3] - 0.9884) < 0.005
      - (r2.loc["14 counts"] - r2.loc["A/S"]).is_monotonic_increasing
      - (ours["sigma"] > published["sigma"]).all()
      - terms.loc["14 counts", 4] > len(houses)
      - all(built[name] == list(terms.loc[name, :3]) for name in inputs)
    claims:
      - what: Terms at degrees 1, 2 and 3 on A/S
        published: 4 / 14 / 34
        ours: >-
          " / ".join(f"{n:,}" for n in built["A/S"])
        verdict: reproduced
      - what: Terms at degrees 1, 2 and 3 on 14 counts
        published: 17 / 170 / 1,139
        ours: >-
          " / ".join(f"{n:,}" for n in built["14 counts"])
        verdict: reproduced
  - section: The houses beyond 3σ
    paper: storcz2022
    note: D'Agostino and Anderson–Darling at the 5% level, on both descriptors.
    setup: |
      def verdict(p):
          rejected = p.to_numpy() < 0.05
          return "not normal" if rejected.all() else "mixed" if rejected.any() else "normal"
    holds:
      - bins.iloc[0, 0] > bins.iloc[0, 1] and bins.iloc[3, 0] > 3 * bins.iloc[3, 1]
      - (p_values < 0.05).all(axis=None) and beyond.sum().idxmax() == ("14 counts", 3)
      - outliers.eval("window_ratio >= 0.6 and 135 <= orientation <= 225").mean() > 0.95
      - ambiguous[outliers["shape_id"]].mean() > 0.9 and ambiguous.mean() < 0.5
      - len(alike) == 3 and alike.idxmin() == facade[alike.index].idxmax() == alike.index[-1]
    claims:
      - what: Absolute errors at degrees 2 and 3, by two normality tests
        published: not normal
        ours: verdict(p_values["Absolute"].drop(columns=1, level=1))
        verdict: reproduced
      - what: Relative errors at degrees 2 and 3, by two normality tests
        published: normal
        ours: verdict(p_values["Relative"].drop(columns=1, level=1))
        verdict: differs
      - {key: [degree 2, beyond, A/S], published: 25}
      - {key: [degree 3, beyond, A/S], published: 37}
      - {key: [degree 2, beyond, 14 counts], published: 13}
  - section: On shapes that it has not seen
    paper: storcz2022
    setup: |
      best = ("14 counts", 3)
      lead = [t.loc[("A/S", 3), "mape"] - t.loc[best, "mape"] for t in [ours, unseen]]

      def improves(scores):
          table = scores.unstack()
          by_degree = (table.diff(axis="columns").iloc[:, 1:] > 0).all(axis=None)
          return by_degree and (table.loc["14 counts"] > table.loc["A/S"]).all()
    holds:
      - improves(ours["r2"]) and improves(-ours["sigma"])
      - 0 < lead[1] < lead[0] / 2
      - (unseen["mape"] - ours["mape"]).loc["A/S"].abs().max() < 0.4
      - unseen.loc[best, "mape"] > 1.5 * ours.loc[best, "mape"]
    claims:
      - what: Heating R², degree 2 on A/S
        key: [degree 2, r2, A/S]
        published: 0.9329
        ours: ours.loc[("A/S", 2), "r2"]
        unseen: unseen.loc[("A/S", 2), "r2"]
        rule: score
        pattern: each degree improves on the last, and the counts beat A/S
        pattern_holds: improves(ours["r2"])
        verdict: same pattern
      - what: Heating R², degree 3 on A/S
        key: [degree 3, r2, A/S]
        published: 0.9567
        ours: ours.loc[("A/S", 3), "r2"]
        unseen: unseen.loc[("A/S", 3), "r2"]
        rule: score
        pattern: each degree improves on the last, and the counts beat A/S
        pattern_holds: improves(ours["r2"])
        verdict: same pattern
      - what: Heating R², degree 2 on 14 counts
        key: [degree 2, r2, 14 counts]
        published: 0.9632
        ours: ours.loc[("14 counts", 2), "r2"]
        unseen: unseen.loc[("14 counts", 2), "r2"]
        rule: score
        pattern: each degree improves on the last, and the counts beat A/S
        pattern_holds: improves(ours["r2"])
        verdict: reproduced
      - what: Heating R², degree 3 on 14 counts
        key: [degree 3, r2, 14 counts]
        published: 0.9884
        ours: ours.loc[("14 counts", 3), "r2"]
        unseen: unseen.loc[("14 counts", 3), "r2"]
        rule: score
        pattern: each degree improves on the last, and the counts beat A/S
        pattern_holds: improves(ours["r2"])
        verdict: reproduced
      - what: SD of relative heating error, degree 2 on A/S
        key: [degree 2, sigma, A/S]
        published: 3.9
        ours: ours.loc[("A/S", 2), "sigma"]
        unseen: unseen.loc[("A/S", 2), "sigma"]
        unit: "%"
        pattern: each degree improves on the last, and the counts beat A/S
        pattern_holds: improves(-ours["sigma"])
        verdict: same pattern
      - what: SD of relative heating error, degree 3 on A/S
        key: [degree 3, sigma, A/S]
        published: 3.3
        ours: ours.loc[("A/S", 3), "sigma"]
        unseen: unseen.loc[("A/S", 3), "sigma"]
        unit: "%"
        pattern: each degree improves on the last, and the counts beat A/S
        pattern_holds: improves(-ours["sigma"])
        verdict: same pattern
      - what: SD of relative heating error, degree 2 on 14 counts
        key: [degree 2, sigma, 14 counts]
        published: 3.1
        ours: ours.loc[("14 counts", 2), "sigma"]
        unseen: unseen.loc[("14 counts", 2), "sigma"]
        unit: "%"
        pattern: each degree improves on the last, and the counts beat A/S
        pattern_holds: improves(-ours["sigma"])
        verdict: same pattern
      - what: SD of relative heating error, degree 3 on 14 counts
        key: [degree 3, sigma, 14 counts]
        published: 1.6
        ours: ours.loc[("14 counts", 3), "sigma"]
        unseen: unseen.loc[("14 counts", 3), "sigma"]
        unit: "%"
        pattern: each degree improves on the last, and the counts beat A/S
        pattern_holds: improves(-ours["sigma"])
        verdict: same pattern
      - what: Test errors within 1σ, degree 3 on 14 counts
        published: 76.5
        ours: sigma_bins(relative[best])[0]
        unseen: sigma_bins(unseen_relative[best])[0]
        unit: "%"
        verdict: reproduced
      - what: Test errors beyond 3σ, degree 3 on 14 counts
        published: 0.9
        ours: sigma_bins(relative[best])[3]
        unseen: sigma_bins(unseen_relative[best])[3]
        unit: "%"
        rule: at most
        note: Ours are mostly shapes with equal counts but different façades.
        verdict: differs
      - what: Houses beyond 3σ among all 5,010, degree 3 on 14 counts
        key: [degree 3, beyond, 14 counts]
        published: 49
        ours: beyond[best].sum()
        unseen: (np.abs(stats.zscore(unseen_relative[best])) > 3).sum()
        rule: exact
        pattern: their number grows with the degree
        pattern_holds: beyond.sum()["14 counts"].is_monotonic_increasing
        verdict: same pattern
      - what: Heating estimates within 5%, degree 3 on 14 counts
        published: 99
        ours: 100 * (relative[best].abs() < 5).mean()
        unseen: 100 * (unseen_relative[best].abs() < 5).mean()
        unit: "%"
        digits: 1
        rule: at least
        note: The paper infers this from σ; we count.
        verdict: differs
      - what: Mean relative heating error, degree 3 on 14 counts
        published: 0
        ours: abs(ours.loc[best, "mpe"])
        unseen: abs(unseen.loc[best, "mpe"])
        unit: "%"
        note: To the nearest whole per cent, as in the paper.
        verdict: reproduced
  - section: Where overfitting starts
    setup: |
      mean = spread["mean"]
      splits = curves.query("new_shapes and part == 'validation'").set_index(["seed", "degree"])
    holds:
      - mean["validation", False].is_monotonic_decreasing and mean["training", True].is_monotonic_decreasing
      - abs(mean["validation", True, 1] / mean["training", True, 1] - 1) < 0.05
      - abs(mean["validation", True, 4] - mean["validation", True, 3]) < 0.15
      - (mean["validation", True] - mean["training", True]).is_monotonic_increasing
      - set(splits["mape"].unstack().idxmin(axis="columns")) == {3, 4}
      - mean["validation", True, 2] > 1.1 * mean["training", True, 2]
  - section: Ridge and lasso
    setup: |
      unpenalised = mape_on(validation, plain)
      unused = [
          list(m[:-1].get_feature_names_out()[abs(m[-1].coef_) <= 1e-6]) for m in [plain, chosen["Ridge"]]
      ]
    holds:
      - learn["shape_id"].nunique() == 100 and mape_on(sealed, plain) > unpenalised
      - unused == [["envelope^2"]] * 2
      - tried["Lasso"].min() < 0.8 * unpenalised
      - 0.95 * unpenalised < tried["Ridge"].min() < unpenalised
      - (tried.iloc[-1] > unpenalised).all()
      - final["Test MAPE, %"].idxmin() == "Lasso"
      - final.loc["Lasso", "Test MAPE, %"] > tried["Lasso"].min()
  - section: One good input
    setup: |
      first, second, cosine = gain.to_numpy().T
      share = (cosine - first) / (second - first)
    holds:
      - ((share > 0.9) & (share < 1)).all()
  - section: Exercises
    holds:
      - ours.loc[("A/S", 2), "r2"] < sun_r2 < ours.loc[("A/S", 3), "r2"] < sun_r2 + 0.005
      - np.argmin(budget_mapes) == 1
      - facade_sigma < 0.7 * ours.loc[("14 counts", 3), "sigma"]

posterior:
  - section: Shrinkage
    holds:
      - abs(estimate * share - mean) < 0.005 and 0 < mean < estimate
  - section: Can the draws be trusted?
    holds:
      - summary["R-hat"].max() <= 1.01 and not fit.sample_stats["diverging"].any()
      - summary[["Bulk ESS", "Tail ESS"]].min(axis=None) >= 1000
      - abs(np.sum(slopes * on_grid) - draws["slope"].mean()) < 0.01
      - draws["sigma"].mean() < 1 and low < draws["slope"].mean() < mean
      - (hers["glass"] == 0).sum() == 4
  - section: On another shape
    holds:
      - tested.iloc[0, 0] > 90 and tested.iloc[1, 0] < 80 and tested.iloc[2, 0] == 0
  - section: Exercises
    holds:
      - np.argmax(three) == 1 and abs(joint_mean - mean) < 0.1
      - sceptic_means[0] < 0.4 and 0.5 < sceptic_means[1] / draws["slope"].mean() < 0.9
      - hers.groupby("glass")["load"].mean().diff(2).iloc[-1] < extra_load[0]

priors:
  - section: Where the data are silent
    holds:
      - np.allclose(list(roof_sd.values()), np.array([2, 2, 4]) / np.sqrt(6), rtol=1e-3)
  - section: Four priors
    holds:
      - np.isclose(shrink("Ridge", 4, 2), 0.8)
      - all(shrink(name, 2, 2) / 2 < 0.55 for name in priors)
      - all(shrink(name, 15, 2) / 15 > 0.85 for name in priors if name != "Ridge")
  - section: A prior has units
    setup: |
      pairs = [(imagined["Own units", name], imagined["Standardised", name]) for name in priors]
    holds:
      - all((own < 0).mean() > 0.25 and own.quantile(0.975) > 200 for own, _ in pairs)
      - all(stats.iqr(own) > 2 * stats.iqr(scaled) for own, scaled in pairs)
  - section: Four posteriors
    paper: alessa2024
    verdict: reproduced
    setup: |
      ridge = fits["Ridge"].posterior["beta"].mean(["chain", "draw"]).to_pandas()
      intercept = fits["Weak"].posterior["intercept"]
    holds:
      - health["R-hat"].max() <= 1.01 and health["Divergences"].sum() == 0
      - health[["Bulk ESS", "Tail ESS"]].min(axis=None) >= 1000
      - ((ridge - by_hand["Mean"]).abs() < 0.08 * by_hand["SD"]).all()
      - all(coefficients["Height", name].quantile(0.025) > 3 for name in fits)
    claims:
      - what: Weak prior, posterior mean for compactness (Table 4)
        key: [Mean, Compactness]
        published: -39.27
        ours: ours.loc["Compactness", "Mean"]
        posterior_sd: weak["Compactness"].std()
      - what: Weak prior, lower 95% limit for compactness (Table 4)
        key: [Low, Compactness]
        published: -80.68
        ours: ours.loc["Compactness", "Low"]
        posterior_sd: weak["Compactness"].std()
      - what: Weak prior, upper 95% limit for compactness (Table 4)
        key: [High, Compactness]
        published: 0.75
        ours: ours.loc["Compactness", "High"]
        posterior_sd: weak["Compactness"].std()
      - what: Weak prior, posterior mean for surface area (Table 4)
        key: [Mean, Surface]
        published: -0.04
        ours: ours.loc["Surface", "Mean"]
        posterior_sd: weak["Surface"].std()
      - what: Weak prior, lower 95% limit for surface area (Table 4)
        key: [Low, Surface]
        published: -1.76
        ours: ours.loc["Surface", "Low"]
        posterior_sd: weak["Surface"].std()
      - what: Weak prior, upper 95% limit for surface area (Table 4)
        key: [High, Surface]
        published: 1.66
        ours: ours.loc["Surface", "High"]
        posterior_sd: weak["Surface"].std()
      - what: Weak prior, posterior mean for wall area (Table 4)
        key: [Mean, Wall]
        published: 0.05
        ours: ours.loc["Wall", "Mean"]
        posterior_sd: weak["Wall"].std()
      - what: Weak prior, lower 95% limit for wall area (Table 4)
        key: [Low, Wall]
        published: -1.65
        ours: ours.loc["Wall", "Low"]
        posterior_sd: weak["Wall"].std()
      - what: Weak prior, upper 95% limit for wall area (Table 4)
        key: [High, Wall]
        published: 1.78
        ours: ours.loc["Wall", "High"]
        posterior_sd: weak["Wall"].std()
      - what: Weak prior, posterior mean for roof area (Table 4)
        key: [Mean, Roof]
        published: -0.01
        ours: ours.loc["Roof", "Mean"]
        posterior_sd: weak["Roof"].std()
      - what: Weak prior, lower 95% limit for roof area (Table 4)
        key: [Low, Roof]
        published: -3.41
        ours: ours.loc["Roof", "Low"]
        posterior_sd: weak["Roof"].std()
      - what: Weak prior, upper 95% limit for roof area (Table 4)
        key: [High, Roof]
        published: 3.46
        ours: ours.loc["Roof", "High"]
        posterior_sd: weak["Roof"].std()
      - what: Weak prior, posterior mean for height (Table 4)
        key: [Mean, Height]
        published: 4.64
        ours: ours.loc["Height", "Mean"]
        posterior_sd: weak["Height"].std()
      - what: Weak prior, lower 95% limit for height (Table 4)
        key: [Low, Height]
        published: 3.51
        ours: ours.loc["Height", "Low"]
        posterior_sd: weak["Height"].std()
      - what: Weak prior, upper 95% limit for height (Table 4)
        key: [High, Height]
        published: 5.86
        ours: ours.loc["Height", "High"]
        posterior_sd: weak["Height"].std()
      - what: Weak prior, posterior mean of the intercept, kWh/m² (Tables 4 and A1)
        published: 43.02
        ours: float(intercept.mean())
        posterior_sd: float(intercept.std())
      - what: Weak prior, largest R-hat (Table 4)
        published: 1
        ours: health.loc["Weak", "R-hat"]
        rule: score
        digits: 2
        note: The text says that it is close to or equal to 1.
      - what: Posterior SDs and ESS (Table 4), and the other priors' estimates (Table A1)
        published: not in our copy
        note: >-
          The text quotes none of them. The chapter plots ours.
        verdict: cannot be tested
  - section: Does the model resemble the data?
    setup: |
      misses = y - bayes.predict(some_draws, X).mean(["chain", "draw"]).to_numpy()
    holds:
      - 1.7 < misses[X["Height"] == 7].std() / misses[X["Height"] < 7].std() < 2.7
      - (replicas < y.min()).mean() > 0.01
  - section: On a new shape
    holds:
      - (new_shape["Score"].idxmin(), new_shape["Score"].idxmax()) == ("Ridge", "Mean")
      - scores["LOO-IC"].idxmax() == "Ridge"
      - (new_shape.iloc[:, 1].abs() <= 2 * new_shape["Standard error"]).all()
  - section: Which prior predicts best?
    paper: alessa2024
    setup: |
      pull = pd.Series({name: float(coefficients["Compactness", name].mean()) for name in fits})
      by_shape = refits.query("held_out == 'shapes'").groupby("model")
      unseen = by_shape["score"].sum()
      guess = by_shape.get_group("Weak")["prediction"].to_numpy()
    holds:
      - (known_shapes.iloc[:, 1].abs() <= 3 * known_shapes["Standard error"]).all()
      - (known_shapes.iloc[:, 1] > 2 * known_shapes["Standard error"]).sum() == 3
      - np.ptp(scores["RMSE"]) < 0.1 and pull.corr(scores["LOO-IC"]) > 0.95
    claims:
      - what: Weak prior, R² for heating on the training rows (Table 2)
        published: 0.843
        ours: scores.loc["Weak", "R²"]
        unseen: 1 - np.mean((y - guess) ** 2) / np.var(y)
        rule: score
        verdict: reproduced
      - what: Best of the four priors by LOO-IC (Table 2)
        published: weak
        ours: scores.loc[list(priors), "LOO-IC"].idxmin().lower()
        note: No gap to the weak prior reaches three standard errors.
        verdict: reproduced
      - what: Best of the four priors by WAIC (Table 2)
        published: weak
        ours: scores.loc[list(priors), "WAIC"].idxmin().lower()
        verdict: reproduced
      - what: Best of the four priors by K-fold (Table 2)
        published: weak
        ours: scores.loc[list(priors), "K-fold"].idxmin().lower()
        unseen: unseen[list(priors)].idxmin().lower()
        note: On new shapes, no gap to the weak prior reaches two standard errors.
        verdict: reproduced
      - what: Best of the four priors by RMSE (Table 2)
        published: weak
        ours: scores.loc[list(priors), "RMSE"].idxmin().lower()
        verdict: reproduced
      - what: Best of the four priors by MAE (Table 2)
        published: weak
        ours: scores.loc[list(priors), "MAE"].idxmin().lower()
        verdict: reproduced
      - what: Best of the four priors and least squares, by LOO-IC (Table 2)
        published: weak
        ours: scores["LOO-IC"].idxmin().lower()
        unseen: unseen[list(fits)].idxmin().lower()
        note: The gap is {-known_shapes.iloc[-1, 1]:.1f} ± {known_shapes.iloc[-1, 2]:.1f}.
        verdict: differs
      - what: Each model's LOO-IC, WAIC, K-fold, RMSE and MAE (Table 2)
        published: not in our copy
        note: The text quotes only the winner and its R². The chapter gives all of ours.
        verdict: cannot be tested
  - section: Exercises
    holds:
      - np.argmax(width_rmse) == 2

ranking:
  - section: The buildings
    paper: siteeui2026
    rule: exact
    setup: |
      eui = facts.loc["site_eui"]
      gaps = 100 * (1 - facts["count"] / eui["count"])
    holds:
      - round(eui["50%"], 1) == 78.1
      - list(facts.loc[["AAH", "AAC"], "75%"].round()) == [4559, 1285]
    claims:
      - what: Rows of residential buildings
        published: 43,302
        ours: eui["count"]
        verdict: reproduced
      - what: Lowest site energy use intensity (EUI), kBtu/ft²
        published: 78.1
        ours: eui["min"]
        note: The published figure is our median.
        verdict: differs
      - what: Highest site EUI, kBtu/ft²
        published: 993.4
        ours: eui["max"]
        verdict: reproduced
      - what: Median heating degree days (AAH)
        published: 4,559
        ours: facts.loc["AAH", "50%"]
        note: The published figure is exactly our upper quartile, so probably a slip.
        verdict: differs
      - what: Median cooling degree days (AAC)
        published: 1,285
        ours: facts.loc["AAC", "50%"]
        note: The published figure is exactly our upper quartile, so probably a slip.
        verdict: differs
      - what: Rows with no ENERGY STAR rating
        published: 40
        unit: "%"
        ours: gaps["energy_star_rating"]
        verdict: reproduced
      - what: Rows with no top wind speed
        published: 47
        unit: "%"
        ours: gaps["max_wind_speed"]
        verdict: reproduced
      - what: Rows with no year built
        published: 1
        unit: "%"
        ours: gaps["year_built"]
        verdict: reproduced
  - section: How a ranking is made
    holds:
      - aah > 3 * aac and (expected == 10).all()
      - list(toy_scores.loc["spearman"].abs() > 0.15) == [True, False, False, False]
      - list(toy_scores.loc["distance_correlation"] > 0.25) == [True, True, False, False]
      - list(toy_scores.loc["gain_ratio"] > 0.05) == [True, True, False, False]
      - list(toy_scores.loc["mutual_information"] > 0.5) == [True, True, True, False]
  - section: Snowfall wins
    paper: siteeui2026
    setup: |
      second = ["precipitation_inches", "days_above_90F", "avg_temp", "year_built"]
      third = ["ELEVATION", "floor_area", "max_wind_speed"]
      groups = [(TOP_SIX, ours.index[:6]), (second, ours.index[6:10]), (third, ours.index[10:])]
      drop = ranking.drop_off(ours)
    holds:
      - ours.index[0] == "snowfall_inches" and set(ours.index[:6]) == set(TOP_SIX)
      - (ours - published).abs().max() < 0.06
    claims:
      - what: Global score of snowfall
        published: 0.977
        key: [global, snowfall_inches]
        ours: ours["snowfall_inches"]
        rule: score
        pattern: it is in the top six
        pattern_holds: ours.index.get_loc("snowfall_inches") < 6
        verdict: same pattern
      - what: Global score of cooling degree days
        published: 0.854
        key: [global, AAC]
        ours: ours["AAC"]
        rule: score
        pattern: it is in the top six
        pattern_holds: ours.index.get_loc("AAC") < 6
        verdict: reproduced
      - what: Global score of cooling dominance
        published: 0.848
        key: [global, CD]
        ours: ours["CD"]
        rule: score
        pattern: it is in the top six
        pattern_holds: ours.index.get_loc("CD") < 6
        verdict: same pattern
      - what: Global score of heating dominance
        published: 0.835
        key: [global, HD]
        ours: ours["HD"]
        rule: score
        pattern: it is in the top six
        pattern_holds: ours.index.get_loc("HD") < 6
        verdict: reproduced
      - what: Global score of cold days
        published: 0.815
        key: [global, days_below_30F]
        ours: ours["days_below_30F"]
        rule: score
        pattern: it is in the top six
        pattern_holds: ours.index.get_loc("days_below_30F") < 6
        verdict: same pattern
      - what: Global score of heating degree days
        published: 0.811
        key: [global, AAH]
        ours: ours["AAH"]
        rule: score
        pattern: it is in the top six
        pattern_holds: ours.index.get_loc("AAH") < 6
        verdict: same pattern
      - what: Global score of precipitation
        published: 0.496
        key: [global, precipitation_inches]
        ours: ours["precipitation_inches"]
        rule: score
        pattern: it is outside the top six
        pattern_holds: ours.index.get_loc("precipitation_inches") >= 6
        verdict: reproduced
      - what: Drop in global score after the sixth feature
        published: 38.8
        unit: "%"
        ours: 100 * drop.iloc[5]
        verdict: reproduced
      - what: Drop in global score from cooling degree days to precipitation
        published: 41.9
        unit: "%"
        ours: 100 * (1 - ours["precipitation_inches"] / ours["AAC"])
        verdict: reproduced
      - what: Features that rank in their published group, of 13
        published: 13
        ours: sum(mine.isin(theirs).sum() for theirs, mine in groups)
        rule: exact
        verdict: reproduced
      - what: Top six features that the mean of all six measures also picks
        published: 6
        ours: ranking.global_score(scores).index[:6].isin(TOP_SIX).sum()
        rule: exact
        verdict: reproduced
  - section: "Test 1: change the measure"
    paper: siteeui2026
    setup: |
      shared = max(ranked.index[:6].isin(TOP_SIX).sum() for ranked in rankings.values())
      ten_bins = rankings["10, equal width", "scikit-learn’s"]
    holds:
      - shared < 6 and "HD" not in set(winners) and winners.mode()[0] == "Snowfall"
      - (places["5, equal width"] == 13).all() and places.drop("5, equal width", level=0).max() <= 4
      - facts.loc["site_eui", "75%"] < facts.loc["site_eui", "max"] / 5
    claims:
      - what: Top six features that χ² and gain ratio also pick
        published: 6
        ours: shared
        rule: exact
        note: Ours is the best of twelve settings. The paper gives no number of bins.
        verdict: differs
      - what: Lowest score of the top six by χ² and gain ratio
        published: 0.56
        ours: ten_bins[TOP_SIX].min()
        rule: score
        note: With ten bins. The paper gives no number, and the scores move with it.
        verdict: differs
      - what: Highest score of the top six by χ² and gain ratio
        published: 0.78
        ours: ten_bins[TOP_SIX].max()
        rule: score
        note: With ten bins. The paper gives no number, and the scores move with it.
        verdict: differs
  - section: "Test 2: a stock where snow does nothing"
    paper: siteeui2026
    rule: score
    holds:
      - stock_ranking.max() - stock_ranking["snowfall_inches"] < 0.02
      - set(datasets.STOCK_EFFECTS) & set(stock_ranking.index[:6]) == {"AAH"}
      - stock_ranking.index.get_loc("year_built") >= 10 and stock_ranking["ELEVATION"] > 0.7
      - abs(stock_scores.loc["year_built", "spearman"]) < 0.05
    claims:
      - what: Spearman correlation of heating degree days and cold days
        published: 0.90
        ours: rho.loc["AAH", "days_below_30F"]
        verdict: reproduced
      - what: Spearman correlation of snowfall and cold days
        published: 0.69
        ours: rho.loc["snowfall_inches", "days_below_30F"]
        verdict: reproduced
      - what: Spearman correlation of snowfall and heating degree days
        published: 0.63
        ours: rho.loc["snowfall_inches", "AAH"]
        verdict: reproduced
      - what: Spearman correlation of heating degree days and cooling degree days
        published: -0.19
        ours: rho.loc["AAH", "AAC"]
        verdict: reproduced
      - what: Spearman correlation of hot days and cooling degree days
        published: 0.65
        ours: rho.loc["days_above_90F", "AAC"]
        verdict: reproduced
      - what: Spearman correlation of hot days and cooling dominance
        published: 0.61
        ours: rho.loc["days_above_90F", "CD"]
        verdict: reproduced
      - what: Spearman correlation of heating dominance and cooling dominance
        published: -1.00
        ours: rho.loc["HD", "CD"]
        verdict: reproduced
  - section: "Test 3: leave out one state"
    holds:
      - without_11.loc[TOP_SIX, "spearman"].abs().max() < 0.12
      - np.ptp(scores.loc[TOP_SIX, "mutual_information"]) < 0.02
      - np.ptp(without_11.loc[TOP_SIX, "mutual_information"]) < 0.02
      - without_11.loc[TOP_SIX, "mutual_information"].min() > 0.25
  - section: Exercises
    holds:
      - daily_aac > aac
      - leftover < -0.4
      - buried[0] == "year_built" and buried[1] > 2 * within.nlargest(2).iloc[1]

sensitivity:
  - section: From a posterior to a verdict
    paper: alessa2024
    verdict: reproduced
    setup: |
      inputs, height = verdicts.index.str.lower(), paper.posterior["beta"].sel(input="Height")
    holds:
      - verdicts.loc["Compactness", "Direction (%)"] > 94 and verdicts.loc["Compactness", "to"] < 5
    claims:
      - what: Half-width of the region of practical equivalence, or ROPE (Table 5)
        published: 1.01
        ours: rope
        rule: exact
      - what: Inputs whose 95% interval lies wholly outside the ROPE (Table 5)
        published: [height]
        ours: list(inputs[verdicts["Verdict"] == "matters"])
        note: With a standardised prior, compactness too. Counting twelve shapes, none.
      - what: Inputs left undecided (Figure 8)
        published: [compactness, surface, wall, roof]
        ours: list(inputs[verdicts["Verdict"] == "undecided"])
      - what: Share of the height's posterior in the ROPE (Table 4)
        published: 0
        unit: "%"
        ours: 100 * float((abs(height) < rope).mean())
        rule: exact
      - what: Probability of direction for the height (Table 4)
        published: 100
        unit: "%"
        ours: verdicts.loc["Height", "Direction (%)"]
        rule: exact
      - what: Bayes factors, and the other inputs' shares in the ROPE (Table 5)
        published: not in our copy
        note: The text quotes none of them.
        verdict: cannot be tested
  - section: Lean on the prior
    paper: alessa2024
    setup: |
      inputs, (to_prior, to_data) = sense.index.str.lower(), (sense > 0.05).to_numpy().T
      counts, _ = np.histogram(compactness, [-54, -46, -20, -12, -4, 4])
    holds:
      - means["prior", 1.25] > float(compactness.mean()) + 8 > means["likelihood", 1.25] + 16
      - min(counts[0], counts[4]) > 2 * counts[2]
    claims:
      - what: Inputs on which prior and data conflict (Table 3)
        published: [compactness, height]
        ours: list(inputs[to_prior & to_data])
        note: Standardising the inputs removes the conflict.
        verdict: reproduced
      - what: Inputs on which the likelihood is weak (Table 3)
        published: [surface, wall, roof]
        ours: list(inputs[to_prior & ~to_data])
        verdict: reproduced
      - what: The sensitivities themselves (Table 3)
        published: not in our copy
        note: The text gives only the diagnoses. The chapter gives our values.
        verdict: cannot be tested
  - section: Change the units
    holds:
      - float((one_hump > -10).mean()) < 0.002
      - sensitivity(standardised, "prior")[["Compactness", "Height"]].max() < 0.05
      - list("".join(compared[k].str[0]) for k in compared) == ["uuuum", "mnnnm", "muuum"]
  - section: Count shapes, not rows
    holds:
      - (by_shape["Verdict"] == "undecided").all()
  - section: Ask about prediction instead
    paper: alessa2024
    setup: |
      own, scaled_path, with_glazing = paths.values()
    holds:
      - list(own.index) == list(scaled_path.index) and own.iloc[4] == 0
      - own["Wall"] < 0.05 * own.iloc[0] and with_glazing.index[2] == "Glazing"
      - list(rank_inputs(paper, X.iloc[:, ::-1]).index[-2:]) == ["Roof", "Surface"]
      - X.corrwith(X6["Glazing"]).abs().max() < 1e-9
    claims:
      - what: Order of the inputs by projection-predictive selection (Figure 11)
        published: [height, wall, compactness, surface, roof]
        ours: list(own.index[1:].str.lower())
        note: The last two are tied, and follow the order of the columns.
        verdict: reproduced
  - section: Exercises
    holds:
      - cooling_inputs == ["Height", "Glazing", "Compactness"]
      - paths["With glazing"].index[3] == "Wall" and 0.75 < her_mean / values.mean() < 0.87

trees:
  - section: One split by hand
    setup: |
      means = few.groupby("envelope")["heating_kwh"].transform("mean")
    holds:
      - stump.tree_.feature[0] == 0
      - np.allclose(stump.predict(few[asked]), means)
  - section: A tree that you can read
    setup: |
      nodes = small.tree_
      branch = ["window_ratio", "orientation", "orientation"]
      east, others = nodes.value[nodes.feature < 0].reshape(2, 2, 2).transpose(2, 1, 0)
      small_windows, large_windows = east - others
    holds:
      - list(X.columns[nodes.feature[nodes.feature >= 0]]) == ["envelope", *branch * 2]
      - set(nodes.threshold[nodes.feature == 2]) == {112.5}
      - (large_windows > small_windows).all()
  - section: Estimates come in steps
    setup: |
      staircase = trees[9].predict(turned)
    holds:
      - 1 < len(set(staircase)) <= 5
      - np.ptp(staircase[:91]) == np.ptp(staircase[270:]) == 0
  - section: How deep?
    holds:
      - on_new.loc[20, 0] < 1.1 * on_new[0].min()
      - on_new.loc[20, 10] > 1.3 * on_new[10].min()
      - (on_new.idxmin().diff().dropna() < 0).all()
      - curves.loc[0, "Training"].diff().max() < 1e-06
  - section: The paper's two trees
    setup: |
      from sklearn.linear_model import LinearRegression
      from sklearn.pipeline import make_pipeline
      from sklearn.preprocessing import StandardScaler
      loss = r2_by_degree[1] - r2_by_degree[3]
      known, _, held = split_houses(houses, new_shapes=False)
      cubic = make_pipeline(StandardScaler(), PolynomialFeatures(3), LinearRegression())
      cubic.fit(house_inputs(known, "counts"), known["heating_kwh"])
      cubic_scores = scores(held["heating_kwh"], cubic.predict(house_inputs(held, "counts")))
      from energylib.regression import trial
      centred = [trial(houses, "MSE tree", "identifier", 3, False, random_state=s)[1]["r2"] for s in range(10)]
    holds:
      - np.mean(centred) > r2_by_degree.loc["MSE", 1] + 0.003
      - criterion_gap < 0.3
      - (np.ptp(nine_mape, axis=0) > 5 * criterion_gap).all()
      - (nine_mape.loc["counts"] >= nine_mape.loc["a_over_s"]).all()
      - ((loss > 0) & (loss < 0.005)).all()
      - cubic_scores["mape"] < 0.75 * nine_mape.drop("physical").min(axis=None)
  - section: Many trees
    setup: |
      from sklearn.ensemble import GradientBoostingRegressor
      library = GradientBoostingRegressor(n_estimators=300, max_depth=4, random_state=0).fit(X, y)
      shape_share = [stage.feature_importances_[3:].sum() for [stage] in library.estimators_]
    holds:
      - together < alone
      - pd.Series(boosted).loc[:100].is_monotonic_decreasing
      - abs(boosted[300] - boosted[100]) < 0.15
      - abs(scores(y_new, library.predict(X_new))["mape"] - boosted[300]) < 0.15
      - np.mean(shape_share[:10]) < 0.1
      - np.mean(shape_share[100:]) > 0.5
  - section: "The test: new shapes"
    setup: |
      mape, rank = means["mape"].drop("Mean"), means["rank"].drop("Mean")
    holds:
      - set(mape["counts"].nsmallest(2).index) == {"Random forest", "Gradient boosting"}
      - (mape["physical"] < mape["counts"]).all()
      - mape["physical"].idxmin() == "Ridge"
      - mape.loc["Decision tree", "physical"] < mape["counts"].min()
      - rank.loc["Decision tree", "physical"] > rank["counts"].max()
      - means["mape"].loc["Mean"].min() > 5 * mape.max(axis=None)
      - contest.query("model != 'Mean'")["mape"].max() < 5.6
  - section: Exercises
    setup: |
      as_before = house_inputs(large, "counts").assign(window_ratio=0.6)
    holds:
      - stumps_mape > 1.5 * boosted[300]
      - glass_mpe < -3
      - np.array_equal(tree.predict(as_before), on_large)

yours:
  - section: What a careless analysis claims for Washington
    setup: |
      leaked, shuffled, true, mean = claims.values()
    holds:
      - leaked < shuffled < true < mean
      - mean - true < 0.2 * mean and mean - true < (mean - leaked) / 3
      - 0.85 < covered < 0.95
  - section: Check the report where the truth is known
    holds:
      - known.study.group == ["building"] and "gas_cost" not in known.study.inputs
      - known.suspects[["column", "value"]].values.tolist() == [["glazing", 1.8]]
      - set(known.importance.index[:4]) == {"wall_u", "use", "degree_days", "glazing"}
      - known.study.X["built"].corr(known.study.y) < -0.4
  - section: Exercises
    holds:
      - mended_rmse < known.result.scores.loc["Least squares", (report.GROUPS, "RMSE")] - 0.5
      - year_mae < 0.7 * year_scores.loc["Least squares", "MAE"]
      - history_mae < 0.5 * known.result.mae.min()
