package lockstep.race.internal.classloading;

import static lockstep.race.internal.classloading.HookInstructions.OBJECT;
import static lockstep.race.internal.classloading.HookInstructions.STRING;
import static lockstep.race.internal.classloading.HookInstructions.callHook;
import static lockstep.race.internal.classloading.HookInstructions.toList;

import lockstep.race.internal.classloading.AccessSite.SiteType;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Adds hooks to the field accesses, array accesses, monitors and library calls of one method. */
final class AccessInstrumenter {
  private static final Type[] ELEMENT_TYPES = {
    Type.INT_TYPE, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE, Type.getType(Object.class)
  };

  private final ClassNode type;
  private final MethodNode method;
  private final MemberResolver resolver;
  private int lineNumber;
  private boolean isThisInitialized;
  private int uninitializedObjectCount;

  AccessInstrumenter(ClassNode type, MethodNode method, MemberResolver resolver) {
    this.type = type;
    this.method = method;
    this.resolver = resolver;
    isThisInitialized = !method.name.equals("<init>");
  }

  void instrument() {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      int opcode = instruction.getOpcode();
      if (instruction instanceof LineNumberNode line) {
        lineNumber = line.line;
      } else if (instruction instanceof MethodInsnNode call) {
        instrumentCall(call);
      } else if (opcode == Opcodes.NEW) {
        uninitializedObjectCount++;
      } else if (!method.name.equals("<clinit>")) {
        // An initializer cannot race, and hooks could make a large array initializer too long.
        instrumentAccess(instruction);
      }
    }
  }

  private void instrumentAccess(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof FieldInsnNode field) {
      resolver.findMutableFieldOwner(field).ifPresent(owner -> instrumentField(field, owner));
    } else if (opcode == Opcodes.MONITORENTER) {
      method.instructions.insertBefore(instruction, createMonitorHook(type, lineNumber));
    } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      method.instructions.insertBefore(instruction, createElementHook(SiteType.READ_ELEMENT));
    } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      Type element =
          opcode <= Opcodes.AASTORE ? ELEMENT_TYPES[opcode - Opcodes.IASTORE] : Type.INT_TYPE;
      InsnList code = createElementHook(SiteType.WRITE_ELEMENT);
      code.insert(new VarInsnNode(element.getOpcode(Opcodes.ISTORE), method.maxLocals));
      code.add(new VarInsnNode(element.getOpcode(Opcodes.ILOAD), method.maxLocals));
      method.instructions.insertBefore(instruction, code);
    }
  }

  /** Expects the monitor on the operand stack, and leaves it there. */
  static InsnList createMonitorHook(ClassNode type, int lineNumber) {
    AccessSite site =
        new AccessSite(
            SiteType.ENTER_MONITOR, type.name, "", "", type.sourceFile + ":" + lineNumber);
    return toList(
        new InsnNode(Opcodes.DUP),
        new LdcInsnNode(site.encode()),
        callHook("beforeMonitorEnter", "(" + OBJECT + STRING + ")V"));
  }

  private void instrumentField(FieldInsnNode field, String owner) {
    int opcode = field.getOpcode();
    boolean isStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
    boolean isWrite = opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC;
    if (opcode == Opcodes.PUTFIELD && !isThisInitialized) {
      return;
    }
    InsnList code;
    if (isStatic) {
      code = toList(new LdcInsnNode(Type.getObjectType(type.name)));
    } else if (!isWrite) {
      code = toList(new InsnNode(Opcodes.DUP));
    } else if (Type.getType(field.desc).getSize() == 1) {
      code = toList(new InsnNode(Opcodes.DUP2), new InsnNode(Opcodes.POP));
    } else {
      code =
          toList(
              new InsnNode(Opcodes.DUP2_X1),
              new InsnNode(Opcodes.POP2),
              new InsnNode(Opcodes.DUP_X2));
    }
    code.add(
        new LdcInsnNode(
            createSite(
                    isWrite ? SiteType.WRITE_FIELD : SiteType.READ_FIELD,
                    owner,
                    field.name,
                    field.desc)
                .encode()));
    code.add(
        isStatic
            ? callHook("beforeStaticField", "(Ljava/lang/Class;" + STRING + ")V")
            : callHook("beforeField", "(" + OBJECT + STRING + ")V"));
    method.instructions.insertBefore(field, code);
  }

  private InsnList createElementHook(SiteType siteType) {
    return toList(
        new InsnNode(Opcodes.DUP2),
        new LdcInsnNode(createSite(siteType, "", "", "").encode()),
        callHook("beforeElement", "(" + OBJECT + "I" + STRING + ")V"));
  }

  private void instrumentCall(MethodInsnNode call) {
    if (call.name.equals("<init>")) {
      if (uninitializedObjectCount == 0) {
        isThisInitialized = true;
      } else {
        uninitializedObjectCount--;
      }
    }
    resolver
        .findLibraryOwner(call.owner, call.name, call.desc)
        .ifPresent(
            owner ->
                new LibraryCallInstrumenter(
                        method,
                        call,
                        createSite(SiteType.CALL_LIBRARY, owner, call.name, call.desc))
                    .instrument());
  }

  private AccessSite createSite(SiteType siteType, String owner, String member, String descriptor) {
    return new AccessSite(siteType, owner, member, descriptor, type.sourceFile + ":" + lineNumber);
  }
}
