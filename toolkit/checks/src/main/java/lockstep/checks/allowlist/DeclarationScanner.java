package lockstep.checks.allowlist;

import static lockstep.checks.allowlist.TypeRules.toBinaryName;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureVisitor;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.RecordComponentNode;

/**
 * Scans the annotations, supertypes and signatures of one class. A framework acts on these by
 * reflection, although no instruction uses them.
 */
final class DeclarationScanner {
  // Hibernate instantiates the type that these refer to, and sets its private fields.
  private static final Set<String> EMBEDDING_ANNOTATIONS =
      Set.of(
          "jakarta/persistence/Embedded",
          "jakarta/persistence/EmbeddedId",
          "jakarta/persistence/IdClass");

  private final TypeRules rules;
  private final ClassNode type;
  private final List<AllowlistViolation> violations = new ArrayList<>();
  private String location;

  private DeclarationScanner(TypeRules rules, ClassNode type) {
    this.rules = rules;
    this.type = type;
    location = type.sourceFile;
  }

  static List<AllowlistViolation> scanDeclarations(TypeRules rules, ClassNode type) {
    DeclarationScanner scanner = new DeclarationScanner(rules, type);
    scanner.scanHeader();
    type.fields.forEach(scanner::scanField);
    type.methods.forEach(scanner::scanMethod);
    return scanner.violations;
  }

  private void scanHeader() {
    Stream.concat(Stream.of(type.superName), type.interfaces.stream())
        .filter(supertype -> !rules.allowsSubtypesOf(supertype))
        .forEach(supertype -> addViolation("the supertype " + toBinaryName(supertype)));
    scanSignature(type.signature);
    scanAnnotations(type.visibleAnnotations, Type.VOID_TYPE);
    scanAnnotations(type.visibleTypeAnnotations, Type.VOID_TYPE);
    for (RecordComponentNode component : toList(type.recordComponents)) {
      scanAnnotations(component.visibleAnnotations, Type.getType(component.descriptor));
    }
  }

  private void scanField(FieldNode field) {
    scanAnnotations(field.visibleAnnotations, Type.getType(field.desc));
    scanAnnotations(field.visibleTypeAnnotations, Type.VOID_TYPE);
    scanSignature(field.desc);
    scanSignature(field.signature);
  }

  private void scanMethod(MethodNode method) {
    location = type.sourceFile;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode number) {
        location += ":" + number.line;
        break;
      }
    }
    scanAnnotations(method.visibleAnnotations, Type.getReturnType(method.desc));
    scanAnnotations(method.visibleTypeAnnotations, Type.VOID_TYPE);
    if (method.visibleParameterAnnotations != null) {
      for (List<AnnotationNode> annotations : method.visibleParameterAnnotations) {
        scanAnnotations(annotations, Type.VOID_TYPE);
      }
    }
    scanSignature(method.desc);
    scanSignature(method.signature);
  }

  /** Accepts a descriptor too, because its syntax is a subset of that of a signature. */
  private void scanSignature(@Nullable String signature) {
    if (signature != null) {
      new SignatureReader(signature)
          .accept(
              new SignatureVisitor(Opcodes.ASM9) {
                @Override
                public void visitClassType(String name) {
                  scanType(Type.getObjectType(name));
                }
              });
    }
  }

  private void scanType(Type usedType) {
    if (!rules.allowsType(usedType)) {
      addViolation(usedType.getClassName());
    }
  }

  private void scanAnnotations(
      @Nullable List<? extends AnnotationNode> annotations, Type annotatedType) {
    toList(annotations).forEach(annotation -> scanAnnotation(annotation, annotatedType));
  }

  // Spring matches some annotations by name, so the module's own annotations need a rule too.
  private void scanAnnotation(AnnotationNode annotation, Type annotatedType) {
    String name = Type.getType(annotation.desc).getInternalName();
    String displayName = "@" + toBinaryName(name);
    if (!rules.listsType(name)) {
      addViolation(displayName);
      return;
    }
    List<Object> namesAndValues = toList(annotation.values);
    for (int i = 0; i < namesAndValues.size(); i += 2) {
      if (!rules.listsMember(name, (String) namesAndValues.get(i))) {
        addViolation("the element '" + namesAndValues.get(i) + "' of " + displayName);
      }
      scanElementValue(namesAndValues.get(i + 1));
    }
    if (EMBEDDING_ANNOTATIONS.contains(name)) {
      Type embeddedType = namesAndValues.isEmpty() ? annotatedType : (Type) namesAndValues.get(1);
      if (!rules.isModuleClass(embeddedType.getInternalName())) {
        addViolation(displayName + " with the library type " + embeddedType.getClassName());
      }
    }
  }

  private void scanElementValue(Object value) {
    if (value instanceof Type classLiteral) {
      scanType(classLiteral);
    } else if (value instanceof AnnotationNode nested) {
      scanAnnotation(nested, Type.VOID_TYPE);
    } else if (value instanceof List<?> values) {
      values.forEach(this::scanElementValue);
    }
  }

  private void addViolation(String api) {
    violations.add(new AllowlistViolation(type.name, location, api));
  }

  /** ASM represents an empty list as null. */
  private static <T> List<T> toList(@Nullable List<T> list) {
    return Objects.requireNonNullElse(list, List.of());
  }
}
