#nullable enable
using System;
using System.Collections;
using System.Globalization;
using System.Linq;

namespace Throng
{
    /// <summary>Writes what <c>ToString</c> returns for views, rows and events.</summary>
    internal static class Description
    {
        /// <summary>Leaves out each member that is null, empty or the id of nothing.</summary>
        public static string Of(string type, params (string Name, object? Value)[] members)
        {
            var shown = members.Select(one => (one.Name, Text: TextOf(one.Value)))
                .Where(one => one.Text is not ("" or "[]")).Select(one => $"{one.Name} = {one.Text}");
            return $"{type} {{ {string.Join(", ", shown)} }}";
        }

        private static string TextOf(object? value) => value switch
        {
            IThingId { Value: 0 } => "",
            IEnumerable list and not string => $"[{string.Join(", ", list.Cast<object>().Select(TextOf))}]",
            _ => Convert.ToString(value, CultureInfo.InvariantCulture) ?? "",
        };
    }
}
