"""A family that no sentence spells out, and a wedding at the end."""

EVENING = """Mr. Grey said nothing. Mrs. Grey sighed, and she took up her work.

Ann Grey said that she was cold. Ann and Cora went to the fire. Cora Grey laughed to herself.

“Papa, may we go?” said Ann.

“Ask your mother,” said Mr. Grey.

Mr. Holt called at noon, and he bowed. Miss Ann smiled.

"""
WEDDING = """Ann was to marry Mr. Holt in May. The wedding of Ann and Mr. Holt was a quiet one.

In the autumn Mrs. Holt wrote home. Mrs. Holt said that she was happy.
"""
STORY = f"Chapter 1\n\n{EVENING * 6}Chapter 2\n\n{WEDDING}"


def roles_to(graph, name):
    return {other.name: kin.role for other, kin, _ in graph.relatives(graph.by_form[name].id)}
