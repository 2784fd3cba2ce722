package lockstep.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import lockstep.course.Course;
import lockstep.course.ModuleSources;
import lockstep.runner.compile.BuildResult;
import lockstep.runner.compile.ModuleCompiler;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Each sample is compiled against Hibernate and Spring and scanned, but never run. */
class FrameworkAllowlistTest {
  private static final String IMPORTS =
      "import jakarta.persistence.*; import java.util.*;"
          + " import org.springframework.transaction.annotation.*;"
          + " import org.springframework.transaction.support.*;\n";

  private static Course course;
  private static ModuleCompiler compiler;

  @BeforeAll
  static void createCourse(@TempDir Path directory) throws IOException {
    course = LibraryCourse.createIn(directory);
    compiler = new ModuleCompiler(course);
  }

  @AfterAll
  static void closeCompiler() {
    compiler.close();
  }

  @ParameterizedTest
  @CsvFileSource(
      resources = "disallowed-statements.txt",
      delimiterString = "=>",
      quoteCharacter = '~')
  void rejectsStatement(String statement, String api) throws InterruptedException {
    assertViolation(createStatementSources(statement), "Service.java:2 uses " + api);
  }

  @ParameterizedTest
  @CsvFileSource(
      resources = "disallowed-declarations.txt",
      delimiterString = "=>",
      quoteCharacter = '~')
  void rejectsDeclaration(String declaration, String api) throws InterruptedException {
    assertViolation(createSources(declaration), " uses " + api + ", which is not allowed");
  }

  @Test
  void scansClassThatOnlyQueryNames() throws InterruptedException {
    assertViolation(
        createStatementSources("em.createQuery(\"select new course.orm.Given(1) from Person\");")
            .withSource(
                "src/main/java/course/orm/Given.java",
                "package course.orm; class Given { Given(int code) { System.exit(code); } }"),
        "Given.java:1 uses java.lang.System.exit");
  }

  @Test
  void rejectsQueryInMethodThatIsTooLongToAnalyze() throws InterruptedException {
    assertViolation(
        createStatementSources("em.createQuery(\"from Person\");".repeat(2000)),
        "createQuery in a method that is too long to check");
  }

  @Test
  void scansPackageAnnotations() throws InterruptedException {
    assertViolation(
        createSources("")
            .withSource(
                "src/main/java/course/orm/package-info.java",
                "@org.hibernate.annotations.NamedQuery(name = \"a\", query = \"b\") package course.orm;"),
        "package-info.java uses @org.hibernate.annotations.NamedQuery");
  }

  @Test
  void allowsOrdinaryEntitiesQueriesAndTransactions() throws InterruptedException {
    ModuleSources sources =
        createSources(
            """
            enum Status { NEW, HELD }
            record Total(String name, long sum) {}
            @Embeddable record SeatKey(long showId, int number) implements java.io.Serializable {}
            @Entity @Table(name = "seat", uniqueConstraints = @UniqueConstraint(columnNames = "url"))
            static class Seat {
              @EmbeddedId SeatKey key;
              @Version long version;
              @Enumerated(EnumType.STRING) Status status;
              @Column(nullable = false) @org.jspecify.annotations.Nullable String url;
              @OneToMany(mappedBy = "parent", cascade = CascadeType.ALL) @OrderBy("url") List<Seat> children;
            }
            @FunctionalInterface interface Work<T extends Comparable<T>> { T run(); }
            static final String FROM = " from Seat s";

            <T> T load(EntityManager em, Class<T> type, long id) {
              return em.find(type, id, LockModeType.PESSIMISTIC_WRITE, Timeout.seconds(1));
            }

            @Transactional(propagation = Propagation.REQUIRES_NEW, rollbackFor = Exception.class)
            Object run(EntityManager em, TransactionTemplate transactions, boolean sorted) {
              String query = sorted ? "select s" + FROM + " order by s.key.number" : "select s" + FROM;
              em.createQuery(query, Seat.class).setMaxResults(Status.valueOf("NEW").ordinal()).getResultList();
              em.createQuery("select new course.orm.Service$Total(s.url, count(*) / 1.5)" + FROM
                  + " where s.status != course.orm.Service$Status.NEW or s.status = Status.HELD"
                  + " or s.url in (:url, ?1, 'first class', 'it''s new a.B.c(')");
              em.createNativeQuery("select count(*) from seat where 1 = " + sorted, long.class);
              try {
                return transactions.execute(status -> { status.setRollbackOnly(); return EnumSet.allOf(Status.class); });
              } catch (org.springframework.dao.OptimisticLockingFailureException | OptimisticLockException e) {
                return e.getCause() instanceof org.hibernate.StaleStateException;
              }
            }
            """);

    assertThat(compiler.build(sources, List.of())).isInstanceOf(BuildResult.Success.class);
  }

  private static ModuleSources createStatementSources(String statement) {
    return createSources(
        "static String secret; void run(EntityManager em, EntityManagerFactory factory, String text,"
            + " Class<? extends Enum<?>> type) throws Exception { "
            + statement
            + " }");
  }

  private static ModuleSources createSources(String members) {
    return LibraryCourse.createSources(course, IMPORTS + "class Service { " + members + " }");
  }

  private static void assertViolation(ModuleSources sources, String expectedText)
      throws InterruptedException {
    assertThat(compiler.build(sources, List.of()))
        .isInstanceOfSatisfying(
            BuildResult.Failure.class,
            failure -> assertThat(failure.message()).contains(expectedText));
  }
}
