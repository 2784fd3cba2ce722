package course.pessimistic.web;

import course.pessimistic.locks.Area;
import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.Locks;
import course.pessimistic.locks.Mode;
import course.pessimistic.locks.Processes;
import course.pessimistic.map.Feature;
import course.pessimistic.map.Layer;
import course.pessimistic.map.MapData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import lockstep.support.Form;
import lockstep.support.Routes;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;
import lockstep.support.page.Table;
import lockstep.support.page.Templates;

/**
 * The lecturer's pages: the map with its locks, and the list of processes with a Kill button for
 * each.
 */
public final class LecturePanels {
  public static final int MAP_WIDTH = 60;
  public static final int MAP_HEIGHT = 30;

  private static final int BADGE_SIZE = 3;
  private static final double CHARACTER_WIDTH = 1.45;

  /**
   * The view model of a layer lock.
   *
   * @param number the lock's number in the legend
   * @param colour the CSS class that sets the colour
   * @param badge the square that shows the number on the map
   */
  public record LockOutline(
      int number, Area area, Mode mode, String label, String colour, Area badge) {}

  /** The view model of one layer. */
  public record LayerView(Layer layer, List<Feature> features) {}

  private final Processes processes;
  private final MapData data;
  private final Locks locks;
  private final Templates templates;

  public LecturePanels(DataSource database, Locks locks, Templates templates) {
    this.processes = new Processes(database);
    this.data = new MapData(database);
    this.locks = locks;
    this.templates = templates;
  }

  public void install(Routes routes) {
    routes.get("/map", (request, response) -> renderMap().send(request, response));
    routes.get("/processes", (request, response) -> renderProcesses().send(request, response));
    routes.post(
        "/processes/kill",
        (request, response) -> {
          processes.remove(Form.of(request).number("id"));
          Redirect.to("/processes").send(request, response);
        });
  }

  private Page renderMap() throws SQLException {
    List<LayerView> layerViews = new ArrayList<>();
    List<LockOutline> outlines = new ArrayList<>();
    for (Layer layer : data.layers()) {
      for (Lock lock : locks.on(LockKind.LAYER, layer.id())) {
        outlines.add(createOutline(layer, lock, outlines));
      }
      layerViews.add(new LayerView(layer, data.features(layer.id())));
    }
    return NavigationMenu.createPage("Map")
        .link("Processes", "/processes")
        .add(templates.part("map.jte", Map.of("layerViews", layerViews, "locks", outlines)));
  }

  /** Returns the feature's name, abbreviated if it is wider than the feature. */
  public static String abbreviateName(Feature feature) {
    String name = feature.name();
    int maxLength = Math.max(1, (int) (feature.shape().width() / CHARACTER_WIDTH));
    return name.codePointCount(0, name.length()) <= maxLength
        ? name
        : name.substring(0, name.offsetByCodePoints(0, maxLength - 1)) + "…";
  }

  // Badges are cells of a grid, so none hides another. The best cell is in the area's top left
  // corner.
  private static Area findFreeBadge(Area area, List<LockOutline> earlierOutlines) {
    int columnCount = MAP_WIDTH / BADGE_SIZE;
    int cellCount = columnCount * (MAP_HEIGHT / BADGE_SIZE);

    List<Area> cells =
        IntStream.range(0, cellCount)
            .mapToObj(
                cell ->
                    new Area(0, 0, BADGE_SIZE, BADGE_SIZE)
                        .movedTo(cell % columnCount * BADGE_SIZE, cell / columnCount * BADGE_SIZE))
            .toList();
    return cells.stream()
        .filter(cell -> earlierOutlines.stream().noneMatch(outline -> outline.badge().equals(cell)))
        .min(
            Comparator.comparing((Area cell) -> !area.contains(cell))
                .thenComparingInt(
                    cell ->
                        Math.abs(cell.minX() - area.minX())
                            + 2 * Math.abs(cell.minY() - area.minY())))
        .orElse(cells.getFirst());
  }

  private LockOutline createOutline(Layer layer, Lock lock, List<LockOutline> earlierOutlines)
      throws SQLException {
    Area area = lock.area().orElse(new Area(0, 0, MAP_WIDTH, MAP_HEIGHT));
    Optional<String> user = processes.find(lock.processId()).map(Processes.Living::userName);
    return new LockOutline(
        earlierOutlines.size() + 1,
        area,
        lock.mode(),
        "%s: %s, %s"
            .formatted(
                user.orElse("terminated"),
                layer.name(),
                lock.mode().name().toLowerCase(Locale.ROOT)),
        user.map(name -> name.equalsIgnoreCase("bob") ? "bob" : "alice").orElse("muted"),
        findFreeBadge(area, earlierOutlines));
  }

  private Page renderProcesses() throws SQLException {
    Table table = new Table("Process", "User", "Program", "Map locks");
    for (Processes.Living process : processes.all()) {
      int lockCount = 0;
      for (LockKind kind : LockKind.values()) {
        lockCount += locks.heldBy(process.id(), kind).size();
      }
      table.row(
          process.id(),
          process.userName(),
          process.program(),
          lockCount,
          new PostForm("/processes/kill").hidden("id", process.id()).button("Kill"));
    }
    return NavigationMenu.createPage("Processes").link("Map", "/map").add(table);
  }
}
