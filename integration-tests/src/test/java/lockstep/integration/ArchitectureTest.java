package lockstep.integration;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.Architectures;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ModuleLibraries;
import lockstep.runner.compile.CompiledModule;
import org.junit.jupiter.api.Test;

/** Enforces the dependency and naming rules of docs/architecture.md. */
class ArchitectureTest {
  static final JavaClasses TOOLKIT_CLASSES =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("/test-classes/"))
          .importPackages("lockstep");

  private static final String RACE_INTERNALS = "lockstep.race.internal..";
  private static final int MAX_ONE_WORD_NAME_PERCENT = 20;

  /** For each top-level package, the other top-level packages that it may use. */
  private static final Map<String, String> ALLOWED_DEPENDENCIES =
      Map.ofEntries(
          Map.entry("cli", "authoring grader quiz stage runner checks support race course io"),
          Map.entry("grader", "authoring runner checks support race course io"),
          Map.entry("authoring", "runner checks support race course io"),
          Map.entry("quiz", "runner checks support race course io"),
          Map.entry("stage", "runner checks support race course io"),
          Map.entry("runner", "checks support race course io"),
          Map.entry("checks", "support race course io"),
          Map.entry("support", "race"),
          Map.entry("race", ""),
          Map.entry("course", "io"),
          Map.entry("io", ""));

  @Test
  void eachLayerDependsOnlyOnLowerLayers() {
    LayeredArchitecture architecture =
        Architectures.layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture();
    for (String layer : ALLOWED_DEPENDENCIES.keySet()) {
      architecture = architecture.layer(layer).definedBy("lockstep." + layer + "..");
    }
    for (Map.Entry<String, String> entry : ALLOWED_DEPENDENCIES.entrySet()) {
      var layer = architecture.whereLayer(entry.getKey());
      architecture =
          entry.getValue().isEmpty()
              ? layer.mayNotAccessAnyLayer()
              : layer.mayOnlyAccessLayers(entry.getValue().split(" "));
    }
    architecture.check(TOOLKIT_CLASSES);
  }

  @Test
  void codeInAHandoutDoesNotDependOnInstructorCode() {
    String[] instructorPackages = {
      "lockstep.cli.instructor..", "lockstep.grader..", "lockstep.authoring.."
    };
    noClasses()
        .that()
        .resideOutsideOfPackages(instructorPackages)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(instructorPackages)
        .check(TOOLKIT_CLASSES);
  }

  @Test
  void onlyTheRaceModuleUsesItsInternalPackages() {
    noClasses()
        .that()
        .resideOutsideOfPackage("lockstep.race..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(RACE_INTERNALS)
        .check(TOOLKIT_CLASSES);
  }

  /** The explorer's API and its internal packages use each other, so each side is checked alone. */
  @Test
  void packagesAreFreeOfCycles() {
    DescribedPredicate<JavaClass> internal = JavaClass.Predicates.resideInAPackage(RACE_INTERNALS);
    slices()
        .matching("lockstep.(**)")
        .should()
        .beFreeOfCycles()
        .check(TOOLKIT_CLASSES.that(DescribedPredicate.not(internal)));
    slices()
        .matching("lockstep.race.internal.(**)")
        .should()
        .beFreeOfCycles()
        .check(TOOLKIT_CLASSES);
  }

  @Test
  void onlyWorkersAndTheLectureServerLoadModuleCode() throws NoSuchMethodException {
    // Reflection fails if the method is renamed; the rule alone would then match nothing.
    String methodName = CompiledModule.class.getMethod("createClassLoader").getName();
    noClasses()
        .that()
        .resideOutsideOfPackages("lockstep.runner.worker", "lockstep.stage..")
        .should()
        .callMethod(CompiledModule.class, methodName)
        .check(TOOLKIT_CLASSES);
  }

  @Test
  void courseModulesDoNotDependOnEachOtherOrOnTheCommands() throws IOException {
    for (CourseModule module : Course.load(Path.of("..")).modules()) {
      String pom = Files.readString(module.directory().resolve("pom.xml"));

      assertThat(pom.substring(pom.indexOf("<dependencies>")))
          .as(module.name())
          .doesNotContainPattern(
              "<artifactId>(module-|solutions-|lockstep-(cli|runner|quiz|stage|grader|authoring))");
    }
  }

  @Test
  void onlyTheJpaModuleNeedsADownloadAfterTheFirstBuild() throws IOException {
    assertThat(Course.load(Path.of("..")).modules())
        .filteredOn(module -> !ModuleLibraries.of(module).isEmpty())
        .extracting(CourseModule::name)
        .containsExactly("module-06-jpa");
  }

  @Test
  void simpleNamesOfTopLevelTypesAreUnique() {
    Map<String, List<JavaClass>> typesByName =
        getTopLevelTypes().stream().collect(groupingBy(JavaClass::getSimpleName));

    assertThat(typesByName.values()).isNotEmpty().allSatisfy(types -> assertThat(types).hasSize(1));
  }

  @Test
  void throwableNamesEndInExceptionOrError() {
    // Submitted code and users' race tests refer to the two excluded types by name.
    classes()
        .that()
        .areAssignableTo(Throwable.class)
        .and()
        .doNotHaveFullyQualifiedName("lockstep.support.Refusal")
        .and()
        .doNotHaveFullyQualifiedName("lockstep.race.InjectedFailure")
        .should()
        .haveNameMatching(".*(Exception|Error)")
        .check(TOOLKIT_CLASSES);
  }

  @Test
  void atMostTwentyPercentOfTypeNamesAreOneWord() {
    List<String> names = getTopLevelTypes().stream().map(JavaClass::getSimpleName).toList();

    assertThat(names)
        .isNotEmpty()
        .filteredOn(name -> name.matches("[A-Z][a-z0-9]*"))
        .hasSizeLessThanOrEqualTo(names.size() * MAX_ONE_WORD_NAME_PERCENT / 100);
  }

  /** Excludes the classes that the compiler and the jte template engine generate. */
  private static List<JavaClass> getTopLevelTypes() {
    return TOOLKIT_CLASSES.stream()
        .filter(JavaClass::isTopLevelClass)
        .filter(type -> !type.getSimpleName().matches("package-info|Jte.*Generated"))
        .toList();
  }
}
