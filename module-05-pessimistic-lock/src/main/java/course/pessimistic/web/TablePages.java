package course.pessimistic.web;

import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Locks;
import course.pessimistic.map.Catalog;
import course.pessimistic.map.Feature;
import course.pessimistic.map.Layer;
import course.pessimistic.map.MapData;
import course.pessimistic.map.NotOwnerException;
import course.pessimistic.map.Unit;
import course.pessimistic.sql.Rows;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;
import javax.sql.DataSource;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Table;
import org.apache.commons.dbutils.QueryRunner;

/**
 * The pages for opening and altering tables. A process has one table open at a time, and caches its
 * unit.
 */
public final class TablePages {
  private static final int FLOOR_HEIGHT_METRES = 3;
  private static final int MAX_HEIGHT_METRES = 100_000;

  private record OpenTable(long id, Unit cachedUnit) {}

  private final MapRouter router;
  private final QueryRunner sql;
  private final MapData data;
  private final Catalog catalog;

  public TablePages(MapRouter router, DataSource database, Locks locks) {
    this.router = router;
    this.sql = new QueryRunner(database);
    this.data = new MapData(database);
    this.catalog = new Catalog(locks, data);
  }

  public void install() {
    router.addView("/tables", "Tables", (page, processId, query) -> renderTables(page, processId));
    router.addAction(
        "/tables/open", "/tables", (processId, user, form) -> handleOpen(processId, form));
    router.addAction(
        "/tables/height", "/tables", (processId, user, form) -> handleSetHeight(processId, form));
    router.addAction("/tables/alter", "/tables", this::handleAlter);
    router.addAction("/tables/close", "/tables", (processId, user, form) -> handleClose(processId));
  }

  private void renderTables(Page page, long processId) throws SQLException {
    Optional<OpenTable> open = findOpenTable(processId);
    if (open.isEmpty()) {
      Table layers = new Table("Table", "Owner");
      for (Layer layer : data.layers()) {
        layers.row(
            layer.name(),
            layer.ownerName(),
            new PostForm("/tables/open").hidden("id", layer.id()).button("Open"));
      }
      page.add(layers);
      return;
    }
    Unit cached = open.get().cachedUnit();
    Table features = new Table(data.layer(open.get().id()).name(), "Height");
    for (Feature feature : data.features(open.get().id())) {
      int metres = feature.height() / cached.perMetre();
      features.row(
          feature.name(),
          metres + " m",
          new PostForm("/tables/height")
              .hidden("id", feature.id())
              .hidden("height", feature.height())
              .hidden("metres", metres + FLOOR_HEIGHT_METRES)
              .button("Add a floor"));
    }
    Unit otherUnit = cached == Unit.METRES ? Unit.CENTIMETRES : Unit.METRES;
    page.add(features)
        .add(
            new PostForm("/tables/alter")
                .hidden("unit", otherUnit)
                .button("Store in " + otherUnit.name().toLowerCase(Locale.ROOT))
                .button("Close", "/tables/close"));
  }

  private Notice handleOpen(long processId, Form form) throws SQLException, LockedException {
    long id = data.layer(form.number("id")).id();
    if (findOpenTable(processId).filter(open -> open.id() != id).isPresent()) {
      throw new Refusal(409, "Close this table first.");
    }
    Layer table = catalog.open(processId, id);
    cacheOpenTable(processId, id, table.unit());
    return Notice.info(table.name() + " is open.");
  }

  private Notice handleSetHeight(long processId, Form form) throws SQLException {
    Feature feature = data.feature(form.number("id"));
    int metres = form.number("metres", 0, MAX_HEIGHT_METRES);
    OpenTable open = requireOpenTable(processId);
    if (open.id() != feature.layerId()) {
      throw new Refusal(409, feature.name() + " is not in the open table.");
    }
    int expectedHeight = form.number("height", 0, Integer.MAX_VALUE);
    if (!data.compareAndSetHeight(feature.id(), expectedHeight, metres, open.cachedUnit())) {
      // The cause is a double click or another user's floor, and the request does not show which.
      return Notice.info(
          "%s has just been changed to %s m. No further floor was added."
              .formatted(
                  feature.name(),
                  data.feature(feature.id()).height() / open.cachedUnit().perMetre()));
    }
    return Notice.saved(feature.name() + " is " + metres + " m high.");
  }

  private Notice handleAlter(long processId, String user, Form form)
      throws SQLException, LockedException, NotOwnerException {
    Unit unit = form.choice("unit", Unit.class);
    long id = requireOpenTable(processId).id();
    catalog.alter(processId, user, id, unit);
    cacheOpenTable(processId, id, unit);
    return Notice.saved("Every height is converted.");
  }

  private Notice handleClose(long processId) throws SQLException {
    Optional<OpenTable> open = findOpenTable(processId);
    if (open.isPresent()) {
      sql.update(
          "UPDATE processes SET open_table_id = NULL, cached_unit = NULL WHERE id = ?", processId);
      catalog.close(processId, open.get().id());
    }
    return Notice.info("The table is closed.");
  }

  private void cacheOpenTable(long processId, long tableId, Unit unit) throws SQLException {
    sql.update(
        "UPDATE processes SET open_table_id = ?, cached_unit = ? WHERE id = ?",
        tableId,
        unit.name(),
        processId);
  }

  private OpenTable requireOpenTable(long processId) throws SQLException {
    return findOpenTable(processId).orElseThrow(() -> new Refusal(409, "You have no table open."));
  }

  private Optional<OpenTable> findOpenTable(long processId) throws SQLException {
    return sql.query(
        "SELECT * FROM processes WHERE id = ? AND open_table_id IS NOT NULL",
        Rows.first(
            row ->
                new OpenTable(
                    row.getLong("open_table_id"), Unit.valueOf(row.getString("cached_unit")))),
        processId);
  }
}
