package lockstep.stage.web;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lockstep.race.anomaly.Anomaly;
import lockstep.race.anomaly.Anomaly.AnomalyResult;
import lockstep.race.anomaly.IsolationLevel;
import lockstep.race.db.DatabaseEngine;
import lockstep.support.Refusal;

/** Renders the matrix of anomalies by isolation level, and the timeline of the selected cell. */
public final class AnomaliesPage {
  private static final String PATH = "/stage/anomalies";

  private final List<AnomalyResult> results = new ArrayList<>();
  private final DatabaseEngine engine;

  public AnomaliesPage(DatabaseEngine engine) {
    this.engine = engine;
  }

  /** Returns the HTML id of {@code cell}, which is also the value of the {@code cell} parameter. */
  public static String getCellId(AnomalyResult cell) {
    return getCellId(cell.anomaly(), cell.isolation());
  }

  public void registerRoutes(LectureRouter routes) {
    routes.addGetRoute(PATH, this::renderPage);
  }

  private synchronized String renderPage(QueryParameters query) {
    try {
      exploreAnomaliesOnce();
    } catch (RuntimeException e) {
      return FragmentRenderer.renderMessage(
          "The anomaly scenarios could not be run. " + e.getMessage());
    }
    String requestedId =
        query.findString("cell").orElse(getCellId(Anomaly.P4, IsolationLevel.READ_COMMITTED));
    AnomalyResult selected =
        results.stream()
            .filter(cell -> getCellId(cell).equals(requestedId))
            .findFirst()
            .orElseThrow(
                () ->
                    Refusal.badField(
                        "cell",
                        "must be a cell id such as P4-READ_COMMITTED, but was \""
                            + requestedId
                            + "\""));
    return FragmentRenderer.renderTemplate(
        "anomalies",
        Map.of("databaseName", engine.getProductName(), "results", results, "selected", selected));
  }

  private void exploreAnomaliesOnce() {
    if (results.isEmpty()) {
      results.addAll(
          Stream.of(Anomaly.values())
              .flatMap(
                  anomaly ->
                      Stream.of(IsolationLevel.values())
                          .map(level -> anomaly.explore(level, engine)))
              .toList());
    }
  }

  private static String getCellId(Anomaly anomaly, IsolationLevel isolation) {
    return anomaly + "-" + isolation;
  }
}
