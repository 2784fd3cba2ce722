package workload;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import lockstep.race.Race;
import lockstep.race.db.Schema;

/** Auto-commit statements by primary key, through plain JDBC. */
public final class ExplorerWorkloads {
  /** The system property that selects the unreduced search. */
  public static final String UNREDUCED_PROPERTY = "lockstep.benchmark.unreduced";

  private static final int SHARED_ROW_COUNT = 4;
  private static final Schema SCHEMA =
      new Schema(
          """
          CREATE TABLE counter (id INT PRIMARY KEY, total INT NOT NULL);
          INSERT INTO counter VALUES (0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0), (7, 0)
          """);

  private record RowAccess(int row, boolean isWrite) {}

  /** Every statement conflicts, so reduction cannot skip any schedule. */
  void updateOneRow2x8(Race race) {
    declareActors(race, 2, Stream.generate(() -> new RowAccess(0, true)).limit(16).toList());
  }

  void contended2x8(Race race) {
    declareContended(race, 2, 8);
  }

  void contended3x4(Race race) {
    declareContended(race, 3, 4);
  }

  /** Half of the statements write, and three quarters access one of the shared rows. */
  private static void declareContended(Race race, int actorCount, int statementCount) {
    Random random = new Random(1);
    declareActors(
        race,
        actorCount,
        IntStream.range(0, actorCount * statementCount)
            .map(
                index ->
                    random.nextInt(4) < 3
                        ? random.nextInt(SHARED_ROW_COUNT)
                        : SHARED_ROW_COUNT + index / statementCount)
            .mapToObj(row -> new RowAccess(row, random.nextBoolean()))
            .toList());
  }

  private static void declareActors(Race race, int actorCount, List<RowAccess> accesses) {
    race.schema(SCHEMA);
    if (Boolean.getBoolean(UNREDUCED_PROPERTY)) {
      race.disableReduction();
    }
    int statementCount = accesses.size() / actorCount;
    for (int actor = 0; actor < actorCount; actor++) {
      List<RowAccess> own = accesses.subList(actor * statementCount, (actor + 1) * statementCount);
      race.actor("actor " + actor, () -> execute(race.dataSource(), own));
    }
    race.check(
        db -> {
          long expected = accesses.stream().filter(RowAccess::isWrite).count();
          Long actual = db.value(Long.class, "SELECT SUM(total) FROM counter");
          if (actual == null || actual != expected) {
            throw new AssertionError("The total is " + actual + " instead of " + expected + ".");
          }
        });
  }

  private static void execute(DataSource source, List<RowAccess> accesses) throws SQLException {
    try (Connection connection = source.getConnection()) {
      for (RowAccess access : accesses) {
        String sql =
            access.isWrite
                ? "UPDATE counter SET total = total + 1 WHERE id = ?"
                : "SELECT total FROM counter WHERE id = ?";
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
          statement.setInt(1, access.row);
          statement.execute();
        }
      }
    }
  }
}
