package lockstep.race.internal.search;

import static lockstep.race.anomaly.IsolationLevel.READ_COMMITTED;
import static lockstep.race.anomaly.IsolationLevel.READ_UNCOMMITTED;
import static lockstep.race.anomaly.IsolationLevel.REPEATABLE_READ;
import static lockstep.race.anomaly.IsolationLevel.SERIALIZABLE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import lockstep.race.anomaly.IsolationLevel;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.internal.dependency.DependencyRule;
import lockstep.race.internal.search.GeneratedProgram.ActorProgram;
import lockstep.race.internal.search.GeneratedProgram.Ending;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * The reduced search must yield exactly the outcomes of the unreduced one. The system properties
 * {@code lockstep.programs} and {@code lockstep.seed} select a longer or another run.
 */
public class ReductionEquivalenceTest {
  private static final String READ_1 = "SELECT v FROM account WHERE id = 1";
  private static final String READ_2 = "SELECT v FROM account WHERE id = 2";
  private static final String WRITE_1 = "UPDATE account SET v = v * 10 + # WHERE id = 1";
  private static final String WRITE_2 = "UPDATE account SET v = v * 10 + # WHERE id = 2";

  @Test
  void generatedProgramsHaveTheSameOutcomesInBothSearches() throws Exception {
    long firstSeed = Long.getLong("lockstep.seed", 1);
    int programCount =
        Integer.getInteger("lockstep.programs", getEngineName().equals("H2") ? 80 : 15);
    for (long seed = firstSeed; seed < firstSeed + programCount; seed++) {
      GeneratedProgram program =
          ProgramFamily.generateProgram(new Random(new SplittableRandom(seed).nextLong()));

      assertThat(SearchHarness.runReduced(program, EnumSet.allOf(DependencyRule.class)).outcomes())
          .as("seed %d: %s", seed, program.actors())
          .isEqualTo(SearchHarness.runUnreduced(program).outcomes());
    }
  }

  Stream<DependencyRule> listRulesOfEngine() {
    return switch (getEngineName()) {
      case "PostgreSQL" -> Stream.of(DependencyRule.SERIALIZABLE);
      case "MariaDB" -> Stream.of(DependencyRule.GAP_LOCK);
      default ->
          EnumSet.complementOf(EnumSet.of(DependencyRule.SERIALIZABLE, DependencyRule.GAP_LOCK))
              .stream();
    };
  }

  @TestFactory
  Stream<DynamicTest> eachRuleIsNeededForSomeOutcome() {
    return DynamicTest.stream(
        listRulesOfEngine(),
        DependencyRule::name,
        rule -> {
          GeneratedProgram program = createProgramThatNeeds(rule);
          Set<String> expected = SearchHarness.runUnreduced(program).outcomes();

          assertThat(
                  SearchHarness.runReduced(program, EnumSet.allOf(DependencyRule.class)).outcomes())
              .isEqualTo(expected);
          assertThat(
                  SearchHarness.runReduced(program, EnumSet.complementOf(EnumSet.of(rule)))
                      .outcomes())
              .as(rule.name())
              .hasSizeLessThan(expected.size());
        });
  }

  private static String getEngineName() {
    return DatabaseEngine.fromSystemProperty().getProductName();
  }

  private static GeneratedProgram createProgramThatNeeds(DependencyRule rule) {
    return switch (rule) {
      case ROW_READ -> ProgramFamily.KEYS.createProgram(autoCommit(READ_1), autoCommit(WRITE_1));
      case ROW_LOCK ->
          createSymmetricProgram(ProgramFamily.KEYS, rollBack(READ_1 + " FOR UPDATE NOWAIT"));
      case COMMIT ->
          ProgramFamily.KEYS.createProgram(commit(READ_COMMITTED, WRITE_1), autoCommit(READ_1));
      case LOCK_RELEASE ->
          ProgramFamily.KEYS.createProgram(
              rollBack(WRITE_1), autoCommit(READ_1 + " FOR UPDATE NOWAIT"));
      case SUBQUERY ->
          ProgramFamily.SUBQUERIES.createProgram(
              autoCommit("UPDATE rate SET v = (SELECT MAX(v) FROM account) WHERE id = 1"),
              autoCommit(WRITE_1));
      case KEY_UPDATE ->
          ProgramFamily.KEYS.createProgram(
              autoCommit("UPDATE account SET id = 4 WHERE id = 1"),
              autoCommit("SELECT v FROM account WHERE id = 4"));
      case UNIQUE_INDEX ->
          createSymmetricProgram(
              ProgramFamily.UNIQUE_INDEXES, autoCommit("INSERT INTO item VALUES (1#, 'x', 0)"));
      case FOREIGN_KEY ->
          ProgramFamily.FOREIGN_KEYS.createProgram(
              autoCommit("DELETE FROM parent WHERE id = 2"),
              autoCommit("INSERT INTO child VALUES (2, 2)"));
      case GENERATED_VALUE ->
          createSymmetricProgram(
              ProgramFamily.SEQUENCES, autoCommit("INSERT INTO receipt (id) VALUES (#)"));
      case ROW_ORDER ->
          createSymmetricProgram(
              ProgramFamily.UNIQUE_INDEXES, autoCommit("INSERT INTO tag VALUES ('own#', #)"));
      case DIRTY_READ ->
          ProgramFamily.KEYS.createProgram(rollBack(WRITE_1), commit(READ_UNCOMMITTED, READ_1));
      case SNAPSHOT ->
          ProgramFamily.KEYS.createProgram(
              commit(REPEATABLE_READ, READ_2, READ_1), autoCommit(WRITE_1));
      case SERIALIZABLE ->
          ProgramFamily.KEYS.createProgram(
              commit(SERIALIZABLE, READ_1, "DELETE FROM account WHERE id = 2"),
              commit(SERIALIZABLE, READ_2, "DELETE FROM account WHERE id = 1"));
      case GAP_LOCK ->
          createSymmetricProgram(
              ProgramFamily.KEYS,
              commit(
                  REPEATABLE_READ,
                  "SELECT v FROM account WHERE id = 1# FOR UPDATE",
                  "INSERT INTO account VALUES (1#, 0)"));
      case DEADLOCK_VICTIM ->
          ProgramFamily.KEYS.createProgram(
              commit(READ_COMMITTED, WRITE_1, WRITE_2), commit(READ_COMMITTED, WRITE_2, WRITE_1));
      case UNKNOWN_EFFECT ->
          ProgramFamily.SUBQUERIES.createProgram(
              autoCommit("SELECT v FROM total"), autoCommit(WRITE_1));
      case JAVA_STATE -> createSymmetricProgram(ProgramFamily.JAVA_STATE, autoCommit("increment"));
    };
  }

  private static GeneratedProgram createSymmetricProgram(ProgramFamily family, ActorProgram actor) {
    return family.createProgram(actor, actor);
  }

  private static ActorProgram autoCommit(String... operations) {
    return new ActorProgram(READ_COMMITTED, Ending.AUTO_COMMIT, List.of(operations));
  }

  private static ActorProgram commit(IsolationLevel isolation, String... operations) {
    return new ActorProgram(isolation, Ending.COMMIT, List.of(operations));
  }

  private static ActorProgram rollBack(String... operations) {
    return new ActorProgram(READ_COMMITTED, Ending.ROLLBACK, List.of(operations));
  }
}
