package lockstep.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseFile;
import lockstep.course.ModuleSources;
import lockstep.runner.compile.BuildResult;
import lockstep.runner.compile.ModuleCompiler;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Verifies that code written for release 1.0 compiles against the current given code. */
class Release1SourceCompatibilityTest {
  private static final Course COURSE = Course.load(CommandLineRunner.COURSE_ROOT);
  private static final ModuleCompiler COMPILER = ModuleCompiler.createWithReadOnlyCache(COURSE);

  @AfterAll
  static void closeCompiler() {
    COMPILER.close();
  }

  @Test
  void solutionsOfEveryModuleCompile(@TempDir Path directory) throws Exception {
    Release1Fixtures.extractZip("solutions-pack.zip", directory);
    int fileCount = 0;
    for (CourseModule module : COURSE.modules()) {
      ModuleSources sources = ModuleSources.readStarters(module);
      for (ExerciseFile file : module.getExerciseFiles()) {
        Path submittedFile = directory.resolve(module.name()).resolve(file.path());
        if (Files.exists(submittedFile)) {
          sources = sources.withSource(file.path(), Files.readString(submittedFile));
          fileCount++;
        }
      }
      assertCompiles(sources);
    }
    assertThat(fileCount).isEqualTo(41);
  }

  @Test
  void everyTypeAndMemberThatStudentCodeMayUseStillExists() throws Exception {
    List<String> expectedSignatures =
        Files.readAllLines(Release1Fixtures.DIRECTORY.resolve("student-api.txt"));
    Map<String, byte[]> classFiles = new HashMap<>();
    for (CourseModule module : COURSE.modules()) {
      classFiles.putAll(
          assertCompiles(ModuleSources.readStarters(module)).compiledModule().mainClasses());
    }
    for (String signature : expectedSignatures) {
      if (signature.matches("\\w+ lockstep/[^.]*")) {
        String fileName = signature.substring(signature.indexOf(' ') + 1) + ".class";
        classFiles.put(fileName, readToolkitClass(fileName));
      }
    }

    Set<String> signatures = new HashSet<>();
    classFiles.values().forEach(classFile -> addSignatures(classFile, signatures));

    assertThat(expectedSignatures)
        .hasSize(608)
        .filteredOn(signature -> !signatures.contains(signature))
        .as("types and members that were removed, renamed or made less visible")
        .isEmpty();
  }

  private static BuildResult.Success assertCompiles(ModuleSources sources)
      throws InterruptedException {
    BuildResult result = COMPILER.build(sources, List.of());
    assertThat(result).as(sources.module().name()).isInstanceOf(BuildResult.Success.class);
    return (BuildResult.Success) result;
  }

  private static byte[] readToolkitClass(String fileName) throws IOException {
    try (InputStream in = ClassLoader.getSystemResourceAsStream(fileName)) {
      assertThat(in).as(fileName).isNotNull();
      return in.readAllBytes();
    }
  }

  private static void addSignatures(byte[] classFile, Set<String> signatures) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_CODE);
    addSignature(type.access, type.name, signatures);
    type.fields.forEach(
        field ->
            addSignature(
                field.access, type.name + "." + field.name + ":" + field.desc, signatures));
    type.methods.forEach(
        method ->
            addSignature(method.access, type.name + "." + method.name + method.desc, signatures));
  }

  /** Adds one line per visibility that {@code access} satisfies, because widening is compatible. */
  private static void addSignature(int access, String name, Set<String> signatures) {
    String declaration = (access & Opcodes.ACC_STATIC) == 0 ? name : "static " + name;
    if ((access & Opcodes.ACC_PUBLIC) != 0) {
      signatures.add("public " + declaration);
    }
    if ((access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) != 0) {
      signatures.add("protected " + declaration);
    }
    if ((access & Opcodes.ACC_PRIVATE) == 0) {
      signatures.add("package " + declaration);
    }
  }
}
