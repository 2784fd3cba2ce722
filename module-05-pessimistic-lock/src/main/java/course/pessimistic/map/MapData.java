package course.pessimistic.map;

import course.pessimistic.locks.Area;
import course.pessimistic.sql.Rows;
import course.pessimistic.sql.Transactions;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ScalarHandler;

/** The SQL of the layers and their features. Each call is a transaction, and takes no lock. */
public final class MapData {
  private final DataSource database;
  private final QueryRunner sql;

  public MapData(DataSource database) {
    this.database = database;
    this.sql = new QueryRunner(database);
  }

  public List<Layer> layers() throws SQLException {
    return sql.query("SELECT * FROM layers ORDER BY id", Rows.all(MapData::readLayer));
  }

  /**
   * Returns the currently stored properties of a layer, or table.
   *
   * @throws NotFoundException if there is no layer with {@code id}
   */
  public Layer layer(long id) throws SQLException {
    return sql.query("SELECT * FROM layers WHERE id = ?", Rows.first(MapData::readLayer), id)
        .orElseThrow(() -> new NotFoundException("layer", id));
  }

  public List<Feature> features(long layerId) throws SQLException {
    return sql.query(
        "SELECT * FROM features WHERE layer_id = ? ORDER BY id",
        Rows.all(MapData::readFeature),
        layerId);
  }

  public Feature feature(long id) throws SQLException {
    return sql.query("SELECT * FROM features WHERE id = ?", Rows.first(MapData::readFeature), id)
        .orElseThrow(() -> new NotFoundException("feature", id));
  }

  /** Changes a table's unit and converts every height in it. */
  public void changeUnit(long layerId, Unit unit) throws SQLException {
    Transactions.run(
        database,
        connection -> {
          String oldUnit =
              sql.query(
                  connection,
                  "SELECT unit FROM layers WHERE id = ? FOR UPDATE",
                  new ScalarHandler<>(),
                  layerId);
          sql.update(
              connection,
              "UPDATE features SET height = height * ? / ? WHERE layer_id = ?",
              unit.perMetre(),
              Unit.valueOf(oldUnit).perMetre(),
              layerId);
          sql.update(connection, "UPDATE layers SET unit = ? WHERE id = ?", unit.name(), layerId);
        });
  }

  /**
   * Stores a height in {@code cachedUnit}, the unit that the caller cached when it opened the
   * table. It does not check that this unit is current.
   */
  public void setHeight(long featureId, int metres, Unit cachedUnit) throws SQLException {
    sql.update(
        "UPDATE features SET height = ? WHERE id = ?", metres * cachedUnit.perMetre(), featureId);
  }

  /**
   * Like {@link #setHeight}, but only if the stored height is still {@code expectedHeight}. A
   * shared table lock does not exclude other writers.
   *
   * @return whether the height was stored
   */
  public boolean compareAndSetHeight(
      long featureId, int expectedHeight, int metres, Unit cachedUnit) throws SQLException {
    return sql.update(
            "UPDATE features SET height = ? WHERE id = ? AND height = ?",
            metres * cachedUnit.perMetre(),
            featureId,
            expectedHeight)
        == 1;
  }

  /** Stores a feature's name and shape, and resets the topology to {@code UNCHECKED}. */
  public void reshape(long featureId, String name, Area shape) throws SQLException {
    Transactions.run(
        database,
        connection -> {
          sql.update(connection, "UPDATE layers SET topology = 'UNCHECKED'");
          sql.update(
              connection,
              "UPDATE features SET name = ?, min_x = ?, min_y = ?, max_x = ?, max_y = ? WHERE id ="
                  + " ?",
              name,
              shape.minX(),
              shape.minY(),
              shape.maxX(),
              shape.maxY(),
              featureId);
        });
  }

  public void setTopology(Layer.Topology topology) throws SQLException {
    sql.update("UPDATE layers SET topology = ?", topology.name());
  }

  private static Layer readLayer(ResultSet row) throws SQLException {
    return new Layer(
        row.getLong("id"),
        row.getString("name"),
        row.getString("owner_name"),
        Unit.valueOf(row.getString("unit")),
        Layer.Topology.valueOf(row.getString("topology")));
  }

  private static Feature readFeature(ResultSet row) throws SQLException {
    return new Feature(
        row.getLong("id"),
        row.getLong("layer_id"),
        row.getString("name"),
        row.getInt("height"),
        Area.in(row));
  }
}
