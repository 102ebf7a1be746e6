"""Writes the internal layer: C's structs, callbacks and functions under their own names."""

from c_api import CType, Function, Header, Member, Struct
from names import HANDLES, VALUES, short
from source import block, identifier, indent, spaced, summary

PRIMITIVES = {"void": "void", "char": "byte", "float": "float", "double": "double",
              "size_t": "nuint", "int8_t": "sbyte", "uint8_t": "byte", "int16_t": "short",
              "uint16_t": "ushort", "int32_t": "int", "uint32_t": "uint", "int64_t": "long",
              "uint64_t": "ulong", "throng_status": "Status", "throng_work": "IntPtr"}


def raw_type(c_type: CType) -> str:
    if c_type.parameters is not None:
        return "IntPtr"
    if c_type.base in HANDLES:
        return "IntPtr" + "*" * (c_type.stars - 1)
    if c_type.base.startswith("throng_") and short(c_type.base) in VALUES:
        return VALUES[short(c_type.base)][0] + "*" * c_type.stars
    return PRIMITIVES.get(c_type.base, c_type.base) + "*" * c_type.stars


def raw_field(member: Member, access: str) -> str:
    name = identifier(member.name)
    if member.type.length:
        return f"{access} fixed {raw_type(member.type)} {name}[{member.type.length}];"
    return f"{access} {raw_type(member.type)} {name};"


def layout_attributes(struct: Struct) -> str:
    return f'[StructLayout(LayoutKind.Sequential), CStruct("{struct.name}")]'


def raw_struct(struct: Struct) -> list[str]:
    fields = [line for member in struct.members
              for line in (*summary(member.comment), raw_field(member, "public"))]
    return [*summary(struct.comment), layout_attributes(struct),
            *block(f"internal unsafe struct {struct.name}", fields)]


def delegate(name: str, c_type: CType) -> list[str]:
    parameters = ", ".join(f"{raw_type(parameter)} argument{i}"
                           for i, parameter in enumerate(c_type.parameters or ()))
    result = raw_type(CType(c_type.base, c_type.stars))
    return ["[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
            f"internal unsafe delegate {result} {name}({parameters});"]


def raw_parameter(parameter: Member, is_first: bool, is_last: bool) -> str:
    c_type, name = parameter.type, identifier(parameter.name)
    if c_type.base in HANDLES and c_type.stars == 1 and is_first:
        return f"{HANDLES[c_type.base]} {name}"  # As a SafeHandle, it lives through the call.
    is_handle = c_type.base in HANDLES
    is_result = c_type.stars == 2 and (is_last or not is_handle)
    if is_result or c_type == CType("size_t", 1):
        return f"out {raw_type(CType(c_type.base, c_type.stars - 1))} {name}"
    return f"{raw_type(c_type)} {name}"


def extern(function: Function) -> list[str]:
    last = len(function.parameters) - 1
    parameters = ", ".join(raw_parameter(parameter, i == 0, i == last)
                           for i, parameter in enumerate(function.parameters))
    head = f"public static extern {raw_type(function.result)} {function.name}("
    call = [f"{head}{parameters});"]
    return [*summary(function.comment),
            "[DllImport(Library, CallingConvention = CallingConvention.Cdecl, "
            "ExactSpelling = true)]",
            *(call if len(call[0]) <= 92 else [head, *indent([parameters + ");"])])]


def interop_types(header: Header) -> list[list[str]]:
    types = [delegate(callback.name, callback.type) for callback in header.callbacks]
    for struct in header.structs:
        if short(struct.name) not in VALUES:
            types.append(raw_struct(struct))
        types += [delegate(f"{struct.name}_{member.name}", member.type)
                  for member in struct.members if member.type.parameters is not None]
    functions = spaced(map(extern, header.functions))
    return [*types, block("internal static unsafe partial class Native", functions)]
