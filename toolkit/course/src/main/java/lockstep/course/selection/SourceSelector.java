package lockstep.course.selection;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lockstep.course.SourceRoot;

/** Selects one module's exercise files and helper classes from the sources of a submission. */
final class SourceSelector {
  private static final int MAX_FILES = 200;

  private final ModuleClassIndex moduleIndex;
  private final List<ModuleClassIndex> otherModules;
  private final List<String> repairs;
  private final List<String> editedGivenFiles = new ArrayList<>();
  private final Map<String, SubmittedJavaFile> selectedFiles = new TreeMap<>();
  private final Map<String, String> movedPackages = new HashMap<>();

  SourceSelector(
      ModuleClassIndex moduleIndex, List<ModuleClassIndex> allModules, List<String> repairs) {
    this.moduleIndex = moduleIndex;
    this.otherModules =
        allModules.stream()
            .filter(other -> !other.getModule().equals(moduleIndex.getModule()))
            .toList();
    this.repairs = repairs;
  }

  /**
   * Returns the selected sources, with their packages corrected.
   *
   * @param otherGradedModules the modules to which a file in the wrong package could also belong
   */
  List<PreparedSubmission.SubmittedSource> selectSources(
      List<SubmittedJavaFile> files, List<ModuleClassIndex> otherGradedModules)
      throws NeedsReviewException {
    List<SubmittedJavaFile> remainingFiles = new ArrayList<>();
    for (SubmittedJavaFile file : files) {
      if (moduleIndex.isExerciseFile(file)) {
        selectFile(file);
      } else if (moduleIndex.findOriginalSource(file).isPresent()) {
        reportIfEditedGivenFile(file);
      } else if (moduleIndex.isInExerciseDirectory(file)) {
        selectFile(file);
      } else if (!file.isTest()
          && !file.origin().endsWith("-info.java")
          && !belongsToOtherModule(file)) {
        remainingFiles.add(file);
      }
    }
    List<SubmittedJavaFile> helpers = new ArrayList<>();
    for (SubmittedJavaFile file : remainingFiles) {
      if (!selectIfInWrongPackage(file, otherGradedModules)) {
        helpers.add(file);
      }
    }
    selectHelperClasses(helpers);
    return selectedFiles.values().stream()
        .map(this::updateMovedReferences)
        .map(
            file ->
                new PreparedSubmission.SubmittedSource(
                    moduleIndex.getModule().name(),
                    SourceRoot.MAIN.toSourcePath(file.getClassName()),
                    file.origin(),
                    file.sha256(),
                    file.text()))
        .toList();
  }

  /** Returns the submitted paths of edited given classes, which are never selected. */
  List<String> getEditedGivenFiles() {
    return editedGivenFiles;
  }

  private SubmittedJavaFile updateMovedReferences(SubmittedJavaFile file) {
    SubmittedJavaFile result = file;
    for (Map.Entry<String, String> move : movedPackages.entrySet()) {
      String oldPackage = move.getKey();
      String newPackage = move.getValue();
      if (!oldPackage.isEmpty()) {
        result =
            result.withUpdatedReferences(
                oldPackage,
                newPackage,
                name ->
                    name.equals("*")
                        ? !moduleIndex.hasPackage(oldPackage)
                        : selectedFiles.containsKey(newPackage + "." + name)
                            || moduleIndex.hasClass(newPackage + "." + name));
      }
    }
    return result;
  }

  private boolean belongsToOtherModule(SubmittedJavaFile file) {
    return !moduleIndex.containsFile(file)
        && otherModules.stream()
            .anyMatch(
                other ->
                    other.containsFile(file)
                        || (other.hasPackage(file.packageName())
                            && !moduleIndex.hasPackage(file.packageName())));
  }

  /** Selects an exercise class that has the wrong package or whose file no longer declares it. */
  private boolean selectIfInWrongPackage(
      SubmittedJavaFile declared, List<ModuleClassIndex> otherGradedModules)
      throws NeedsReviewException {
    SubmittedJavaFile file =
        moduleIndex.findExercisePackage(declared.getSimpleName()).isPresent()
            ? declared
            : declared.withTypeNamedAfterFile();
    Optional<String> targetPackage = moduleIndex.findExercisePackage(file.getSimpleName());
    if (targetPackage.isEmpty()) {
      return false;
    }
    SubmittedJavaFile selectedFile =
        selectedFiles.get(targetPackage.get() + "." + file.getSimpleName());
    if (selectedFile != null
        && !moduleIndex.isUnchanged(selectedFile)
        && !movedPackages.containsValue(targetPackage.get())) {
      return false;
    }
    if (!isLocatedIn(moduleIndex, file)) {
      for (ModuleClassIndex otherModule : otherGradedModules) {
        if (isLocatedIn(otherModule, file)) {
          return false;
        }
        if (otherModule.findExercisePackage(file.getSimpleName()).isPresent()) {
          throw new NeedsReviewException(
              "%s could belong to %s or to %s, because its package matches neither module."
                  .formatted(
                      file.origin(),
                      moduleIndex.getModule().name(),
                      otherModule.getModule().name()));
        }
      }
    }
    movedPackages.put(file.packageName(), targetPackage.get());
    selectFile(applyAndReportPackageMove(file));
    return true;
  }

  private static boolean isLocatedIn(ModuleClassIndex module, SubmittedJavaFile file) {
    Optional<String> expectedPackage = module.findExercisePackage(file.getSimpleName());
    return expectedPackage.isPresent()
        && (module.containsFile(file)
            || expectedPackage.get().equals(file.packageName())
            || file.origin().contains(expectedPackage.get().replace('.', '/') + "/"));
  }

  /** Selects the candidates that the selected files reference, directly or transitively. */
  private void selectHelperClasses(List<SubmittedJavaFile> candidates) throws NeedsReviewException {
    for (List<SubmittedJavaFile> referencingFiles = List.copyOf(selectedFiles.values());
        !referencingFiles.isEmpty(); ) {
      List<SubmittedJavaFile> referencedFiles = new ArrayList<>();
      List<SubmittedJavaFile> unreferencedFiles = new ArrayList<>();
      for (SubmittedJavaFile file : candidates) {
        boolean isReferenced =
            referencingFiles.stream()
                .anyMatch(
                    referencingFile ->
                        file.types().stream().anyMatch(referencingFile::mentionsType));
        (isReferenced ? referencedFiles : unreferencedFiles).add(file);
      }
      for (SubmittedJavaFile file : referencedFiles) {
        SubmittedJavaFile relocatedFile = applyPackageMove(file);
        if (moduleIndex.findOriginalSource(relocatedFile).isPresent()) {
          reportIfEditedGivenFile(updateMovedReferences(relocatedFile));
        } else {
          selectFile(applyAndReportPackageMove(file));
        }
      }
      referencingFiles = referencedFiles;
      candidates = unreferencedFiles;
    }
  }

  private SubmittedJavaFile applyPackageMove(SubmittedJavaFile file) {
    String targetPackage = movedPackages.getOrDefault(file.packageName(), file.packageName());
    return targetPackage.equals(file.packageName()) ? file : file.withPackage(targetPackage);
  }

  private SubmittedJavaFile applyAndReportPackageMove(SubmittedJavaFile file) {
    SubmittedJavaFile relocatedFile = applyPackageMove(file);
    if (!relocatedFile.packageName().equals(file.packageName())) {
      repairs.add(file.origin() + " was moved to the package " + relocatedFile.packageName() + ".");
    }
    return relocatedFile;
  }

  private void selectFile(SubmittedJavaFile file) throws NeedsReviewException {
    SubmittedJavaFile existingFile = selectedFiles.putIfAbsent(file.getClassName(), file);
    if (existingFile != null) {
      if (!existingFile.text().strip().equals(file.text().strip())) {
        throw new NeedsReviewException(
            "There are two different copies of %s: %s and %s."
                .formatted(file.getClassName(), existingFile.origin(), file.origin()));
      }
      return;
    }
    if (selectedFiles.size() > MAX_FILES) {
      throw new NeedsReviewException(
          "The submission has more than %d source files for %s."
              .formatted(MAX_FILES, moduleIndex.getModule().name()));
    }
    for (String type : moduleIndex.isUnchanged(file) ? List.<String>of() : file.types()) {
      if (moduleIndex.findExercisePackage(type).isEmpty() && moduleIndex.isShadowedBy(type)) {
        throw new NeedsReviewException(
            file.origin()
                + " declares "
                + type
                + ", which would shadow a type or package that the checks use.");
      }
    }
    reportPackagingErrors(file);
  }

  private void reportPackagingErrors(SubmittedJavaFile file) {
    if (file.encoding() != null) {
      repairs.add(file.origin() + " was read as " + file.encoding() + ".");
    }
    String expectedPath = file.getClassName().replace('.', '/') + ".java";
    if (!file.origin().endsWith(expectedPath)) {
      repairs.add(file.origin() + " was used as " + expectedPath + ".");
    }
  }

  private void reportIfEditedGivenFile(SubmittedJavaFile file) {
    if (!moduleIndex.isUnchanged(file) && !file.origin().endsWith("-info.java")) {
      repairs.add(
          file.origin()
              + " differs from the course's "
              + file.getSimpleName()
              + ", which was used instead.");
      if (moduleIndex.hasClass(file.getClassName())) {
        editedGivenFiles.add(file.origin());
      }
    }
  }
}
