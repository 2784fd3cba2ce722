package course.pessimistic.web;

import static course.pessimistic.locks.Mode.EXCLUSIVE;

import course.pessimistic.locks.Area;
import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Locks;
import course.pessimistic.locks.Mode;
import course.pessimistic.map.Feature;
import course.pessimistic.map.FeatureService;
import course.pessimistic.map.Layer;
import course.pessimistic.map.LayerLocks;
import course.pessimistic.map.MapData;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.page.Link;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Table;

/** The pages for locking areas and layers, editing their features, and validating the topology. */
public final class AreaPages {
  private static final int MAX_NAME_LENGTH = 40;

  private final MapRouter router;
  private final Locks locks;
  private final MapData data;
  private final FeatureService featureService;

  public AreaPages(MapRouter router, DataSource database, Locks locks) {
    this.router = router;
    this.locks = locks;
    this.data = new MapData(database);
    this.featureService = new FeatureService(locks, data);
  }

  public void install() {
    router.addView("/areas", "Areas", (page, processId, query) -> renderAreas(page, processId));
    router.addView("/areas/new", "Lock", (page, processId, query) -> page.add(createLockForm()));
    router.addView(
        "/areas/feature",
        "Edit",
        (page, processId, query) -> page.add(createFeatureForm(query, true)));
    MapRouter.FormFactory lockForm = (processId, form, cause) -> Optional.of(createLockForm());
    router.addFormAction(
        "/areas/lock", "/areas", (processId, user, form) -> lockArea(processId, form), lockForm);
    router.addFormAction(
        "/areas/lock-layer",
        "/areas",
        (processId, user, form) -> lockLayer(processId, form),
        lockForm);
    router.addAction("/areas/unlock", "/areas", (processId, user, form) -> unlockAll(processId));
    router.addFormAction(
        "/areas/edit",
        "/areas",
        (processId, user, form) -> editFeature(processId, form),
        (processId, form, cause) ->
            Optional.of(createFeatureForm(form, cause instanceof StaleFormException)));
    router.addAction(
        "/areas/validate", "/areas", (processId, user, form) -> validateTopology(processId));
  }

  private void renderAreas(Page page, long processId) throws SQLException {
    Table table = new Table("Yours to edit", "Where");
    for (Feature feature : featureService.findEditableFeatures(processId)) {
      table.row(
          feature.name(), feature.shape(), new Link("Edit", "/areas/feature?id=" + feature.id()));
    }
    page.add(table)
        .add(
            new PostForm("/areas/validate")
                .link("Lock an area", "/areas/new")
                .button("Validate topology")
                .button("Unlock all", "/areas/unlock")
                .link("Map", "/map"));
  }

  private PostForm createLockForm() throws SQLException {
    return new PostForm("/areas/lock")
        .choice("layer", "Layer", data.layers().stream().map(Layer::name).toList(), "Buildings")
        .number("minX", "Left", 2)
        .number("maxX", "Right", 38)
        .choice("mode", "Mode", List.of(Mode.values()), EXCLUSIVE)
        .number("minY", "Top", 9)
        .number("maxY", "Bottom", 21)
        .button("Lock area")
        .button("Lock whole layer", "/areas/lock-layer");
  }

  // The field "original" is updated only if the user is shown the stored feature.
  private PostForm createFeatureForm(Form query, boolean showsStoredFeature) throws SQLException {
    Feature feature = data.feature(query.number("id"));
    return new PostForm("/areas/edit")
        .hidden("id", feature.id())
        .hidden(
            "original",
            showsStoredFeature ? formatFeature(feature) : query.findRawValue("original").orElse(""))
        .text("name", "Name", feature.name(), MAX_NAME_LENGTH)
        .number("x", "Left", feature.shape().minX())
        .number("y", "Top", feature.shape().minY())
        .button("Save")
        .link("Cancel", "/areas");
  }

  private Notice lockArea(long processId, Form form) throws SQLException, LockedException {
    int minX = form.number("minX", 0, LecturePanels.MAP_WIDTH - 1);
    int minY = form.number("minY", 0, LecturePanels.MAP_HEIGHT - 1);
    Area area =
        new Area(
            minX,
            minY,
            form.number("maxX", minX + 1, LecturePanels.MAP_WIDTH),
            form.number("maxY", minY + 1, LecturePanels.MAP_HEIGHT));
    Layer layer = getLayerByName(form.text("layer", MAX_NAME_LENGTH));
    new LayerLocks(locks).lockArea(processId, layer.id(), area, form.choice("mode", Mode.class));
    return Notice.info("You hold " + layer.name() + " from " + area + ".");
  }

  private Notice lockLayer(long processId, Form form) throws SQLException, LockedException {
    Layer layer = getLayerByName(form.text("layer", MAX_NAME_LENGTH));
    new LayerLocks(locks).lockLayer(processId, layer.id(), form.choice("mode", Mode.class));
    return Notice.info("You hold all of " + layer.name() + ".");
  }

  private Notice unlockAll(long processId) throws SQLException {
    for (Lock lock : locks.heldBy(processId, LockKind.LAYER)) {
      locks.release(lock);
    }
    return Notice.info("You hold no layer and no area.");
  }

  private Notice editFeature(long processId, Form form) throws SQLException {
    Feature stored = data.feature(form.number("id"));
    String name = form.text("name", MAX_NAME_LENGTH);
    int x = form.number("x", 0, LecturePanels.MAP_WIDTH - stored.shape().width());
    int y = form.number("y", 0, LecturePanels.MAP_HEIGHT - stored.shape().height());
    // The form may be older than the lock. A repeated request finds its own values stored.
    List<String> expected =
        List.of(form.findRawValue("original").orElse(""), formatFeature(name, x, y));
    if (!expected.contains(formatFeature(stored))) {
      throw new StaleFormException(
          "Not saved: it was changed to " + formatFeature(stored) + " after your form was loaded.");
    }
    featureService.editFeature(processId, stored.id(), name, x, y);
    return Notice.saved(name);
  }

  private static String formatFeature(Feature feature) {
    return formatFeature(feature.name(), feature.shape().minX(), feature.shape().minY());
  }

  private static String formatFeature(String name, int x, int y) {
    return "%s at (%s, %s)".formatted(name, x, y);
  }

  private Notice validateTopology(long processId) throws SQLException, LockedException {
    long parcelsId = getLayerByName("Parcels").id();
    featureService.validateTopology(processId, parcelsId, getLayerByName("Buildings").id());
    return data.layer(parcelsId).topology() == Layer.Topology.INVALID
        ? Notice.error("A building does not stand within one parcel.")
        : Notice.saved("Every building stands within a parcel.");
  }

  private Layer getLayerByName(String name) throws SQLException {
    return data.layers().stream()
        .filter(layer -> layer.name().equals(name))
        .findFirst()
        .orElseThrow(() -> Refusal.notFound("There is no layer named " + name + "."));
  }
}
