package lockstep.course.selection;

import java.util.List;
import java.util.Optional;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseFile;
import lockstep.course.JavaTokenizer;
import lockstep.course.ModuleSources;
import lockstep.course.SourceRoot;

/** Finds classes among a module's starters, given code and tests. */
record ModuleClassIndex(ModuleSources starters) {
  CourseModule getModule() {
    return starters.module();
  }

  boolean isExerciseFile(SubmittedJavaFile file) {
    return getModule().getExerciseFiles().stream()
        .anyMatch(exerciseFile -> exerciseFile.getClassName().equals(file.getClassName()));
  }

  /** Returns whether {@code file} is a class that the student added to an exercise's directory. */
  boolean isInExerciseDirectory(SubmittedJavaFile file) {
    return getModule().isOwnedPath(SourceRoot.MAIN.toSourcePath(file.getClassName()))
        && !file.origin().endsWith("-info.java")
        && !file.isTest();
  }

  /** Returns the package of the exercise class named {@code simpleName}. */
  Optional<String> findExercisePackage(String simpleName) {
    return getModule().getExerciseFiles().stream()
        .map(ExerciseFile::getClassName)
        .filter(name -> name.endsWith("." + simpleName))
        .map(name -> name.substring(0, name.lastIndexOf('.')))
        .findFirst();
  }

  /** Returns the course's source of the class in {@code file}: a starter, given code or a test. */
  Optional<String> findOriginalSource(SubmittedJavaFile file) {
    return List.of(SourceRoot.values()).stream()
        .flatMap(
            root ->
                Optional.ofNullable(starters.texts().get(root.toSourcePath(file.getClassName())))
                    .stream())
        .findFirst();
  }

  boolean isUnchanged(SubmittedJavaFile file) {
    return findOriginalSource(file)
        .filter(text -> JavaTokenizer.hasSameTokens(text, file.text()))
        .isPresent();
  }

  /** Returns whether {@code className} is a starter or given class, not a test. */
  boolean hasClass(String className) {
    return starters.texts().containsKey(SourceRoot.MAIN.toSourcePath(className));
  }

  boolean hasPackage(String name) {
    String directory = SourceRoot.MAIN.getDirectory() + name.replace('.', '/') + "/";
    return starters.getTextsUnder(directory).keySet().stream()
        .anyMatch(path -> path.indexOf('/', directory.length()) < 0);
  }

  /** Returns whether the submitted path of {@code file} is inside this module's directory. */
  boolean containsFile(SubmittedJavaFile file) {
    return ("/" + file.origin()).contains("/" + getModule().name() + "/");
  }

  /**
   * Returns whether a class named {@code type} would shadow a {@code java.lang} type or a package
   * name that the module uses.
   */
  boolean isShadowedBy(String type) {
    String usagePrefix = "(?s).*\\b" + type.replace("$", "\\$");
    boolean inJavaLang = Object.class.getResource(type + ".class") != null;
    return (inJavaLang || Character.isLowerCase(type.charAt(0)))
        && starters.texts().values().stream()
            .anyMatch(text -> text.matches(usagePrefix + (inJavaLang ? "\\b.*" : "\\.\\w.*")));
  }
}
