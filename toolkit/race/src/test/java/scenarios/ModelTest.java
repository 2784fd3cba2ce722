package scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import lockstep.race.Actor;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import scenarios.ReadCommittedModel.Kind;
import scenarios.ReadCommittedModel.Operation;

class ModelTest {
  @Property(tries = 40, seed = "20260302")
  void theExplorerFindsEachOutcomeAsOftenAsAPlainModel(
      @ForAll("programs") List<Operation> first, @ForAll("programs") List<Operation> second) {
    List<String> outcomes = new ArrayList<>();
    RaceAssertions.assertPasses(
        RaceAssertions.createScenario(
            race -> {
              Actor<Integer> a =
                  race.actor("A", () -> run(race.dataSource().getConnection(), first));
              Actor<Integer> b =
                  race.actor("B", () -> run(race.dataSource().getConnection(), second));
              race.check(
                  db ->
                      outcomes.add(
                          List.of(
                                  RaceAssertions.readBalance(db, 1),
                                  RaceAssertions.readBalance(db, 2),
                                  a.result(),
                                  b.result())
                              .toString()));
            }));

    assertThat(outcomes)
        .containsExactlyInAnyOrderElementsOf(ReadCommittedModel.enumerateOutcomes(first, second));
  }

  @Provide
  Arbitrary<List<Operation>> programs() {
    Arbitrary<Operation> operation =
        Combinators.combine(Arbitraries.of(Kind.class), Arbitraries.integers().between(0, 1))
            .as(Operation::new);
    return operation.list().ofMinSize(1).ofMaxSize(3).filter(ModelTest::locksInOrder);
  }

  // The model has no rule for picking a deadlock's victim.
  private static boolean locksInOrder(List<Operation> program) {
    List<Integer> rows = program.stream().filter(Operation::takesLock).map(Operation::row).toList();
    return rows.equals(rows.stream().sorted().toList());
  }

  private static int run(Connection connection, List<Operation> program) throws SQLException {
    try (connection) {
      connection.setAutoCommit(false);
      int seen = 0;
      for (Operation operation : program) {
        String row = " WHERE id = " + (operation.row() + 1);
        switch (operation.kind()) {
          case READ ->
              seen += BankQueries.runStatement(connection, "SELECT balance FROM account" + row);
          case LOCK ->
              seen +=
                  BankQueries.runStatement(
                      connection, "SELECT balance FROM account" + row + " FOR UPDATE");
          case WRITE ->
              BankQueries.runStatement(
                  connection, "UPDATE account SET balance = " + (seen + 1) + row);
          case DOUBLE ->
              BankQueries.runStatement(
                  connection, "UPDATE account SET balance = 2 * balance" + row);
        }
      }
      connection.commit();
      return seen;
    }
  }
}
