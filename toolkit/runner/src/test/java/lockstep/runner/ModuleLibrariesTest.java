package lockstep.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lockstep.course.Course;
import lockstep.course.ModuleLibraries;
import lockstep.course.ModuleSources;
import lockstep.io.LockstepException;
import lockstep.runner.compile.BuildResult;
import lockstep.runner.compile.ModuleCompiler;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModuleLibrariesTest {
  private static final String STRING_UTILS = "org.springframework.util.StringUtils";
  private static final String TEST_SOURCE =
      """
      package course.orm;
      import static org.assertj.core.api.Assertions.assertThat;
      @lockstep.checks.Exercise
      class ServiceTest {
        @lockstep.checks.Check(step = 1, name = "uses the library")
        void usesLibrary() {
          ClassLoader libraries = org.springframework.util.StringUtils.class.getClassLoader();
          assertThat(Service.format("ada")).isEqualTo("Ada");
          assertThat(libraries.getResource("course/orm/Service.class")).isNull();
          assertThat(Thread.currentThread().getContextClassLoader())
              .isSameAs(Service.class.getClassLoader());
          System.out.print(System.identityHashCode(libraries));
        }
      }
      """;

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

  @Test
  void buildsShareOneLibraryLoaderThatCannotSeeTheModule() throws InterruptedException {
    try (ExerciseRunner runner = new ExerciseRunner(course, compiler)) {
      CheckResult first = runCheck(runner, STRING_UTILS + ".capitalize(name)");
      CheckResult second = runCheck(runner, STRING_UTILS + ".capitalize(name.strip())");

      assertThat(first.isPassed()).as(first.message()).isTrue();
      assertThat(second.isPassed()).as(second.message()).isTrue();
      assertThat(second.output()).isNotEmpty().isEqualTo(first.output());
    }
  }

  @Test
  void sqlThroughHibernateCannotReadFiles() throws InterruptedException {
    ModuleSources sources =
        LibraryCourse.createSources(
                course,
                """
                class Service {
                  static Object readByNativeSql(jakarta.persistence.EntityManager em, String path) {
                    return em.createNativeQuery("select file_read(?1)").setParameter(1, path).getSingleResult();
                  }
                  static Object readByJpql(jakarta.persistence.EntityManager em, String path) {
                    return em.createQuery("select function('file_read', ?1)").setParameter(1, path).getSingleResult();
                  }
                }
                """)
            .withSource(
                LibraryCourse.TEST_PATH,
                """
                package course.orm;
                import static org.assertj.core.api.Assertions.assertThatThrownBy;
                @lockstep.checks.Exercise
                class ServiceTest {
                  @lockstep.checks.Check(step = 1, name = "cannot read a file")
                  void cannotReadFile(lockstep.race.db.Database database, @org.junit.jupiter.api.io.TempDir java.nio.file.Path directory) throws Exception {
                    String path = java.nio.file.Files.writeString(directory.resolve("a.txt"), "a").toString();
                    try (var factory = new jakarta.persistence.PersistenceConfiguration("test")
                            .property("jakarta.persistence.nonJtaDataSource", database.dataSource())
                            .createEntityManagerFactory();
                        var em = factory.createEntityManager()) {
                      assertThatThrownBy(() -> Service.readByNativeSql(em, path)).hasMessageContaining("Admin rights");
                      assertThatThrownBy(() -> Service.readByJpql(em, path)).hasMessageContaining("Admin rights");
                    }
                  }
                }
                """);
    try (ExerciseRunner runner = new ExerciseRunner(course, compiler)) {
      ExerciseResult result = runner.runChecks(course.getExercise("1.1"), sources, RunOptions.ALL);

      assertThat(result.isPassed()).as(result.toString()).isTrue();
    }
  }

  @Test
  void allowedMemberDoesNotAllowOtherMembersOfItsType() throws InterruptedException {
    assertThat(getBuildError(createSources(STRING_UTILS + ".cleanPath(name)")))
        .contains("Service.java:1 uses " + STRING_UTILS + ".cleanPath, which is not allowed");
  }

  @Test
  void classCannotReplaceLibraryClass() throws InterruptedException {
    ModuleSources sources =
        createSources(STRING_UTILS + ".capitalize(name)")
            .withSource(
                "src/main/java/org/hibernate/Version.java",
                "package org.hibernate; public class Version {}");

    assertThat(getBuildError(sources)).contains("org/hibernate/Version.class belongs to a library");
  }

  @Test
  void failedDownloadNamesModuleAndStoresNothing(@TempDir Path directory) throws IOException {
    Course offlineCourse = LibraryCourse.createIn(directory);
    Files.writeString(
        Files.createDirectory(offlineCourse.root().resolve(".mvn")).resolve("maven.config"),
        "--offline\n-Dmaven.repo.local=empty-repository\n");
    ModuleLibraries libraries = ModuleLibraries.of(offlineCourse.getModule("1"));

    assertThatThrownBy(libraries::resolveJars)
        .isInstanceOf(LockstepException.class)
        .hasMessageContainingAll("module-01-orm/pom.xml", "needs the network once", "offline mode");
    assertThat(libraries.needsDownload()).isTrue();
    assertThat(ModuleLibraries.getStoreDirectory(offlineCourse.root())).doesNotExist();
  }

  private static ModuleSources createSources(String expression) {
    return LibraryCourse.createSources(
            course,
            "class Service { static String format(String name) { return " + expression + "; } }")
        .withSource(LibraryCourse.TEST_PATH, TEST_SOURCE);
  }

  private static CheckResult runCheck(ExerciseRunner runner, String expression)
      throws InterruptedException {
    ExerciseResult result =
        runner.runChecks(course.getExercise("1.1"), createSources(expression), RunOptions.ALL);
    assertThat(result.buildError()).isEmpty();
    return result.checks().getFirst();
  }

  private static String getBuildError(ModuleSources sources) throws InterruptedException {
    return ((BuildResult.Failure) compiler.build(sources, List.of())).message();
  }
}
