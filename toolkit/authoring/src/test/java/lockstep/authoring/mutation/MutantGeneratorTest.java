package lockstep.authoring.mutation;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MutantGeneratorTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          run("DELETE FROM t WHERE a = ? AND b = ?"); | drop the predicate `b = ?` | a = ? AND (b = ? OR 1 = 1)"
          run("delete from t where (a = ? or b<?)"); | drop the predicate `a = ?` | ((a = ? AND 1 = 0) or b<?)
          run("delete from t where (a = ? or b<?)"); | replace `b<?` with `b<=?` | or b<=?)
          run("DELETE FROM " + t + " WHERE t.a = ?"); | replace `t.a = ?` with `t.a >= ?` | WHERE t.a >= ?
          run("DELETE FROM t" + " WHERE a IS NULL"); | drop the predicate `a IS NULL` | (a IS NULL OR 1 = 1)
          run("SELECT a FROM t WHERE a BETWEEN ? AND ?"); | drop the predicate `a BETWEEN ? AND ?` | (a BETWEEN ? AND ? OR 1 = 1)
          run("SELECT a FROM t FOR UPDATE NOWAIT"); | drop `FOR UPDATE NOWAIT` | FROM t ")
          run("SELECT a FROM t ORDER BY a ASC"); | replace `ORDER BY a ASC` with `ORDER BY a DESC` | BY a DESC"
          run("UPDATE t SET a = ?, v = v + 1"); | drop the assignment `v = v + 1` | v = CASE WHEN 1 = 1 THEN v ELSE v + 1 END
          lock(); read(1); | drop `lock();` | {} read(1);
          lock(); return read(1); | swap `lock();` and `return read(1);` | = read(1); lock(); return
          try { a(); } finally { b(); } | skip `b();` after an exception | finally {} { b(); }
          try (var c = open()) { a(); } | do not close `var c = open()` | try { var c = open();
          if (a && b < c) { d(); } | drop the condition `a` | if (true && b < c)
          if (a && b < c) { d(); } | replace `b < c` with `b <= c` | if (a && b <= c)
          a(1); b(1); | replace `1` with `2` (occurrence 2) | a(1); b(2);
          c.commit(); | replace `commit` with `rollback` | c.rollback();
          synchronized (m) { a(); b(); } | acquire the lock only at `b();` | a();synchronized (m){b();}
          synchronized (m) { int n = a(); b(n); } | release the lock before `b(n);` | int n;synchronized (m){n = a();}b(n);
          l.lock(); try { a(); b(); } finally { l.unlock(); } | release the lock before `b();` | {a();} finally { l.unlock(); }b();
          """)
  void generatesMutant(String body, String change, String expectedCode) {
    Map<String, String> sourcesByChange = generateSources("Object run() { " + body + " }");

    assertThat(sourcesByChange).containsKey(change);
    assertThat(sourcesByChange.get(change)).contains(expectedCode);
  }

  @Test
  void dropsAndNarrowsTheLockOfASynchronizedMethod() {
    Map<String, String> sourcesByChange =
        generateSources("static synchronized void run() { a(); b(); }");

    assertThat(sourcesByChange.get("drop the lock")).doesNotContain("synchronized");
    assertThat(sourcesByChange.get("release the lock before `b();`"))
        .containsIgnoringWhitespaces(
            "static void run() { synchronized (Example.class) { a(); } b(); }");
  }

  @Test
  void ignoresTextThatIsNotSqlAndMembersOfTheStarter() {
    String given = "int size() { return 1; }";
    String solution =
        "class Example { " + given + " String text = \"rows where a = b and c < d\"; }";

    assertThat(
            MutantGenerator.generateMutants(
                "Example.java", solution, "class Example { /** Given. */ " + given + " }"))
        .isEmpty();
  }

  @Test
  void keepsKeysWhenOtherCodeAndLineWrappingChange() {
    List<Mutant> before = generateMutants("void run() { sql.update(first, 1); }");
    List<Mutant> after =
        generateMutants("int other = 1;\n\nvoid run() {\n sql\n .update(\n first,\n 1); }");

    assertThat(before).hasSize(2);
    assertThat(after)
        .extracting(Mutant::key)
        .containsAll(before.stream().map(Mutant::key).toList());
  }

  private static Map<String, String> generateSources(String members) {
    return generateMutants(members).stream()
        .collect(toMap(mutant -> mutant.key().change(), Mutant::source));
  }

  private static List<Mutant> generateMutants(String members) {
    return MutantGenerator.generateMutants(
        "Example.java", "class Example { " + members + " }", "class Example {}");
  }
}
